// The package's `#name` imports lead to `dist`. The search for import cycles must follow them to the source instead.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';

const { imports } = JSON.parse(readFileSync('package.json', 'utf8'));
const alias = Object.entries(imports).map(([name, file]) => [
  name.endsWith('/*') ? name.slice(0, -2) : `${name}$`,
  resolve(file.replace(/^\.\/dist\/(.*?)(\/\*)?\.js$/, '$1')),
]);

export default { resolve: { alias: Object.fromEntries(alias) } };
