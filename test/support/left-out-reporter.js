import { relative } from 'node:path';

/** Says plainly which tests this machine could not run. In CI that is a failure. */
export default class LeftOutReporter {
  constructor({ testNamePattern }) {
    this.isChoice = Boolean(testNamePattern) || process.env.TEST_DATABASE === 'embedded';
  }

  onRunComplete(_, { testResults }) {
    const lines = testResults.flatMap(({ testFilePath, testResults: tests }) => {
      const groups = tests
        .filter(({ status }) => status === 'pending')
        .map(({ ancestorTitles }) => ancestorTitles[0]);
      return [...new Set(groups)].map((group) => `  ${relative('.', testFilePath)}: ${group}`);
    });
    if (lines.length === 0 || this.isChoice) return;

    console.error(
      `\nThese tests were LEFT OUT, because this machine lacks what they need:\n${lines.join('\n')}`,
    );
    console.error(
      'Install PostgreSQL 15 or later (or set TEST_DATABASE_URL), nginx, Chromium, Firefox ESR, SeaweedFS and DuckDB to run them.',
    );
    if (process.env.CI) this.error = new Error('In CI no test may be left out.');
  }

  getLastError() {
    return this.error;
  }
}
