import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';

// Jest's ESM mode fails with Fastify, so everything is turned into CommonJS, ESM-only packages included.
const esmPackages = [
  '@nestjs',
  '@electric-sql',
  '@prisma/client/runtime/.*\\.mjs$',
  '@noble',
  'path-to-regexp',
  'content-disposition',
  'cookie',
  'encoding-sniffer',
  '@exodus',
  'jose',
  'uuid',
  'hyparquet',
];

// The package's `#name` imports lead to `dist`. Tests take the same modules from the source.
const { imports } = JSON.parse(readFileSync(`${import.meta.dirname}/package.json`, 'utf8'));
const sourceImports = Object.entries(imports).map(([name, file]) => [
  `^${name.replace('*', '(.*)')}$`,
  file.replace(/^\.\/dist(.*)\.js$/, '<rootDir>$1').replace('*', '$$1'),
]);

const common = {
  modulePathIgnorePatterns: ['<rootDir>/dist'],
  // Looking up a global is slow in Jest's sandbox, and the odds, trees and curves do so in their inner loops.
  sandboxInjectedGlobals: ['Array', 'BigInt', 'Math', 'Number', 'Object', 'Uint8Array'],
  transform: {
    '\\.(ts|js|mjs)$': [
      '@swc/jest',
      {
        module: { type: 'commonjs' },
        jsc: {
          target: 'es2023',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
        },
      },
    ],
  },
  transformIgnorePatterns: [
    '<rootDir>/dist/',
    '/test/support/.*\\.js$',
    `^(?!.*/node_modules/(${esmPackages.join('|')})).*/node_modules/`,
  ],
  moduleNameMapper: {
    ...Object.fromEntries(sourceImports),
    '^(\\.{1,2}/.*)\\.js$': '$1',
  },
};

const withDatabase = {
  globalSetup: './test/support/global-setup.js',
  globalTeardown: './test/support/global-teardown.js',
  setupFilesAfterEnv: ['./test/support/explain-commands.ts'],
};

const RELEASED = ['test/released/*'];
const SYSTEM = [
  'test/{archive,browser,package,postgres,running}/*',
  // These kill or restart an instance, or damage its database.
  'test/audit/{database,journal,mishaps,sequencer}',
  'test/{beacon,watch}/service',
  'test/wallet/{clock,proof}',
];
const UNIT_IN_TEST_FOLDER = ['test/client/transport', 'test/reports/{judge-return,time-zone}'];
// These sit beside their source, but start HTTP servers.
const WALLET_PROTOCOL = ['apps/*/src/wallet/*'];

const suite = (displayName, files, exceptions = []) => ({
  ...common,
  displayName,
  testMatch: [
    ...files.map((file) => `<rootDir>/${file}.spec.ts`),
    ...exceptions.map((file) => `!**/${file}.spec.ts`),
  ],
});

// The scripts in package.json end in `--config`, so that a path after it is not read as one more project.
export default {
  projects: [
    // `npm test` runs the first two. The unit tests need no database, no build and no server.
    suite('unit', ['{apps,libs}/**/*', ...UNIT_IN_TEST_FOLDER], WALLET_PROTOCOL),
    {
      ...suite('api', ['test/**/*', ...WALLET_PROTOCOL], [...UNIT_IN_TEST_FOLDER, ...SYSTEM, ...RELEASED]),
      ...withDatabase,
    },
    // `npm run test:system` runs these: browsers, crashes, proxies, installed packages and earlier releases.
    { ...suite('system', SYSTEM), ...withDatabase },
    {
      ...suite('released', RELEASED),
      ...withDatabase,
      globalSetup: './test/support/global-setup-released.ts',
    },
  ],
  // It only ends a hang. The archiver runs at a low priority, so on a busy machine its tests can take minutes.
  testTimeout: 300_000,
  testSequencer: './test/support/slowest-first.js',
  // A test spends about half its time waiting for clocks and other processes, so two workers share a core.
  maxWorkers: Math.min(2 * availableParallelism(), 12),
  workerIdleMemoryLimit: '1GB',
  reporters: ['default', './test/support/left-out-reporter.js'],
};
