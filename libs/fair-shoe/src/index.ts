export * from './hashes.js';
export * from './keys.js';
export * from './shoe.js';
export * from './random-words.js';
