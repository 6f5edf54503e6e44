export * from './finding.js';
export * from './follower.js';
export * from './log-source.js';
export * from './watcher.js';
export type { Snapshot } from './snapshot.js';
