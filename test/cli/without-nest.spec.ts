import { runCommand } from '../harness/instance.js';
import { describeOnPostgres, useCasino } from '../support/casino.js';
import { keyOf, logged } from '../audit/auditor.js';

const dataUrlOf = (source) => `data:text/javascript,${encodeURIComponent(source)}`;

/** A module hook that makes every import of a Nest package fail, Swagger's included. */
const HOOK = `
  export function resolve(specifier, context, next) {
    if (specifier.startsWith('@nestjs/')) throw new Error('Nest was imported by ' + context.parentURL);
    return next(specifier, context);
  }`;
const REGISTER_HOOK = `import { register } from 'node:module'; register(${JSON.stringify(dataUrlOf(HOOK))});`;
const NODE_OPTIONS = `--import=${dataUrlOf(REGISTER_HOOK).replaceAll("'", '%27')}`;

describeOnPostgres('the commands that work on the database, with Nest made unloadable', () => {
  const casino = useCasino();
  const run = (args, env = {}) => runCommand(args, { ...casino.env, NODE_OPTIONS, ...env });
  const succeeded = { code: 0, stderr: expect.not.stringContaining('Nest was imported') };

  test('serve fails, which shows that the hook works', async () => {
    expect((await run(['serve'])).stderr).toContain('Nest was imported');
  });

  test('verify --database runs', async () => {
    await casino.solo();
    await logged(casino);
    expect(await run(['verify', '--database', '--key', await keyOf(casino)])).toMatchObject(succeeded);
  });

  test.each(['upgrade', 'recover', 'recount'])('%s runs', async (command) => {
    expect(await run([command])).toMatchObject(succeeded);
  });

  test('rotate runs', async () => {
    const BACCARAT_MASTER_KEY = `${'22'.repeat(32)},${casino.env.BACCARAT_MASTER_KEY}`;
    expect(await run(['rotate', '--reason', 'A test'], { BACCARAT_MASTER_KEY })).toMatchObject(succeeded);
  });
});
