// Jest's ESM mode fails with Fastify, so everything is turned into CommonJS, ESM-only packages included.
const esmPackages = [
  '@nestjs',
  '@electric-sql',
  '@prisma/client/runtime/.*\\.mjs$',
  '@noble',
  'path-to-regexp',
  'content-disposition',
  'cookie',
  'jose',
  'uuid',
];

export default {
  testMatch: ['<rootDir>/{apps,libs,test}/**/*.spec.ts'],
  // `npm run test:package` runs these. They install from the registry.
  testPathIgnorePatterns: ['/node_modules/', '/test/package/'],
  modulePathIgnorePatterns: ['<rootDir>/dist'],
  testTimeout: 120_000,
  // Much of the time goes in waiting for clocks and other processes. CI would rather be steady than quick.
  maxWorkers: process.env.CI ? 1 : '100%',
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
    '^#prisma/(.*)$': '<rootDir>/prisma/generated/$1',
    '^#api/(.*)$': '<rootDir>/apps/api/src/$1',
    '^#(baccarat|casino|fair-shoe|beacon|audit-log|client)$': '<rootDir>/libs/$1/src',
    '^#(baccarat|casino|fair-shoe|beacon|audit-log|client)/(.*)$': '<rootDir>/libs/$1/src/$2',
    '^(\\.{1,2}/.*)\\.js$': '$1',
  },
};
