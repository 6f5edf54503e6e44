// Finds import cycles between files and between folders. Imports of types count too.
export default {
  forbidden: [
    { name: 'no-cycle-between-files', severity: 'error', from: {}, to: { circular: true } },
    {
      name: 'no-cycle-between-folders',
      severity: 'error',
      scope: 'folder',
      from: {},
      to: { circular: true },
    },
  ],
  options: {
    tsPreCompilationDeps: true,
    webpackConfig: { fileName: 'scripts/source-aliases.js' },
    exclude: 'node_modules|\\.spec\\.ts$|/generated/',
  },
};
