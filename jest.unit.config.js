import all from './jest.config.js';

const { globalSetup, globalTeardown, ...config } = all;

/** The tests that need no database, no build and no server. */
export default {
  ...config,
  testMatch: [
    '<rootDir>/{apps,libs}/**/*.spec.ts',
    '<rootDir>/test/{client/transport,reports/judge-return,reports/time-zone}.spec.ts',
  ],
  // The wallet's specs start HTTP servers.
  testPathIgnorePatterns: ['/node_modules/', '/src/wallet/'],
  // Looking up a global is slow in Jest's sandbox, and the odds, trees and curves do so in their inner loops.
  sandboxInjectedGlobals: ['Array', 'BigInt', 'Math', 'Number', 'Object', 'Uint8Array'],
};
