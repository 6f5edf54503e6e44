// The curve code is in `#beacon/signatures`, which is imported only where a beacon is checked.
export * from './beacon.js';
export * from './chain.js';
export * from './schedule.js';
