import { readFileSync } from 'node:fs';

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
];

// The package's `#name` imports lead to `dist`. Tests take the same modules from the source.
const { imports } = JSON.parse(readFileSync(`${import.meta.dirname}/package.json`, 'utf8'));
const sourceImports = Object.entries(imports).map(([name, file]) => [
  `^${name.replace('*', '(.*)')}$`,
  file.replace(/^\.\/dist(.*)\.js$/, '<rootDir>$1').replace('*', '$$1'),
]);

export default {
  testMatch: ['<rootDir>/{apps,libs,test}/**/*.spec.ts'],
  // `npm run test:package` and `npm run test:released` run these. They install from the registry.
  testPathIgnorePatterns: ['/node_modules/', '/test/package/', '/test/released/'],
  modulePathIgnorePatterns: ['<rootDir>/dist'],
  testTimeout: 120_000,
  // Much of the time goes in waiting for clocks and other processes.
  maxWorkers: process.env.CI ? 2 : '100%',
  workerIdleMemoryLimit: '1GB',
  globalSetup: './test/support/global-setup.js',
  globalTeardown: './test/support/global-teardown.js',
  reporters: ['default', './test/support/left-out-reporter.js'],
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
