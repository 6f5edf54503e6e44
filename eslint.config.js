import { posix } from 'node:path';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

// The service's folders, lowest first. A folder imports only from the rows above its own.
const LAYERS = [
  ['config'],
  ['observability', 'secrets'],
  ['background', 'database'],
  ['auth'],
  ['writes', 'http'],
  ['beacon', 'wallet', 'settlements', 'shoes', 'brands', 'keys', 'currencies'],
  ['accounts', 'tables', 'bets'],
  ['ledger', 'sessions', 'rounds'],
  ['events', 'audit', 'reports', 'links'],
  ['seats', 'recovery', 'monitoring', 'openapi'],
];

const forbid = (files, regex, message) => ({
  files,
  ignores: ['**/*.spec.ts'],
  rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
});

const layerRules = LAYERS.flatMap((row, index) =>
  row.map((folder) => {
    const allowed = LAYERS.slice(0, index).flatMap((above) =>
      above.map((each) => posix.relative(folder, each)),
    );
    const regex = `^#api/|^(?!(${allowed.join('|')})/)\\.\\./`;
    return forbid([`apps/api/src/${folder}/*.ts`], regex, `${folder} may import only the layers above it.`);
  }),
);

export default defineConfig(
  { ignores: ['dist', 'data', '**/generated'] },
  js.configs.recommended,
  ts.configs.strict,
  {
    files: ['{apps,libs,bench,test/harness,test/torture}/**/*.{ts,tsx}'],
    ignores: ['**/*.spec.ts'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      // Requests and answers are classes only to carry decorators. Their values are plain objects.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      '@typescript-eslint/no-misused-spread': 'off',
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  { files: ['**/*.js'], languageOptions: { globals: { console: 'readonly', process: 'readonly' } } },
  forbid(['libs/**/*.ts'], '^#api/|/apps/', 'A library imports no app.'),
  forbid(['libs/baccarat/**/*.ts'], '^(?!\\./)', 'The rules import nothing.'),
  forbid(
    ['libs/casino/**/*.ts'],
    '^#(api/|audit-log)|/apps/|^node:|^@nestjs|^fastify',
    'Decisions are pure.',
  ),
  forbid(
    ['apps/web/**/*.{ts,tsx}'],
    '^#api/|/api/src/',
    'The pages know the service only through the client.',
  ),
  layerRules,
);
