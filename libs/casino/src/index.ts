export * from './currencies.js';
export * from './facts.js';
export * from './refusals.js';
export * from './rows.js';
