import { join } from 'node:path';
import ts from 'typescript';
import { AUDITOR_KEY } from '../harness/instance.js';
import { Casino } from '../support/casino.js';

/** Every command, flag and choice in `--help`. */
async function commandsOf(build, words = []) {
  const command = ['baccarat', ...words].join(' ');
  const { stdout } = await build.run([...words, '--help']);
  const entriesOf = (heading) =>
    new RegExp(`^${heading}:\\n((?: .*\\n)+)`, 'm')
      .exec(stdout)?.[1]
      .split(/^ {2}(?=\S)/m)
      .slice(1) ?? [];

  const lines = [command];
  for (const entry of entriesOf('Options')) {
    const flags = entry.split(/ {2}|\n/)[0].match(/(?<=^| )--?[\w-]+/g);
    const choices = /\(choices:\s(.*?)(?:,\s+default:|\))/s.exec(entry)?.[1].match(/"[^"]*"/g) ?? [];
    lines.push(
      ...[...flags, ...choices.map((each) => `${flags.at(-1)} ${each}`)].map((use) => `${command} ${use}`),
    );
  }
  for (const name of entriesOf('Commands').map((entry) => /^[\w-]+/.exec(entry)[0])) {
    if (name !== 'help') lines.push(...(await commandsOf(build, [...words, name])));
  }
  return lines;
}

/** The settings in the manual, and those that the program is seen to read because it refuses a bad value. */
async function settingsOf(build) {
  const table = /^\| Setting .*?\n\n/ms.exec(build.text('docs/operations.md'))[0];
  const names = table.match(/^\|[^|]*/gm).flatMap((cell) => cell.match(/(?<=`)[A-Z_]+(?=`)/g) ?? []);
  const { stderr } = await build.run(['serve'], Object.fromEntries(names.map((name) => [name, '?'])));
  const refused = names.filter((name) => new RegExp(`^${name} `, 'm').test(stderr));
  return [...names.map((name) => `${name} is documented`), ...refused.map((name) => `${name} is read`)];
}

/** Every metric with its type, and the labels that an idle instance shows. */
async function metricsOf(build) {
  const casino = await new Casino().open({ instances: 0 });
  try {
    casino.instances.push(await build.start(casino.env));
    const read = async (headers) => (await fetch(`${casino.url}/metrics`, { headers })).text();
    // A refused request gives the metrics of requests and refusals their labels.
    await read({});
    const text = await read({ authorization: `Bearer ${AUDITOR_KEY}` });
    const labels = [...text.matchAll(/^(baccarat_\w+)\{(.*)\}/gm)].flatMap(([, name, pairs]) =>
      pairs.match(/\w+(?==")/g).map((label) => `${name}{${label}}`),
    );
    return [...text.match(/(?<=^# TYPE ).*/gm), ...labels];
  } finally {
    await casino.close();
  }
}

/** Every entry point, what it exports when it runs, and the types that it declares with their members. */
async function exportsOf(build) {
  const { name, exports } = build.json('package.json');
  const lines = Object.keys(exports);
  for (const [entry, file] of Object.entries(exports).filter(([, each]) => each.endsWith('.js'))) {
    const values = await build.evaluate(
      `console.log(JSON.stringify(Object.keys(await import('${name}${entry.slice(1)}'))))`,
    );
    const declared = declaredIn(join(build.root, file.replace(/js$/, 'd.ts')));
    lines.push(...values.map((each) => `${entry} exports ${each}`));
    lines.push(...declared.map((each) => `${entry} declares ${each}`));
  }
  return lines;
}

function declaredIn(file) {
  const program = ts.createProgram([file], {
    module: ts.ModuleKind.NodeNext,
    lib: ['lib.es5.d.ts'],
    types: [],
  });
  const checker = program.getTypeChecker();
  const isPublic = ({ valueDeclaration }) =>
    !valueDeclaration || !(ts.getCombinedModifierFlags(valueDeclaration) & ts.ModifierFlags.Private);
  return checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
    .flatMap((symbol) => {
      const members = checker.getDeclaredTypeOfSymbol(symbol).getProperties().filter(isPublic);
      return [symbol.name, ...members.map(({ name }) => `${symbol.name}.${name}`)];
    });
}

/** Each returns lines that name what a build offers. */
export const SURFACES = {
  commands: commandsOf,
  settings: settingsOf,
  metrics: metricsOf,
  exports: exportsOf,
};
