import { resolve } from 'node:path';
import { buildSync } from 'esbuild';
import ts from 'typescript';

const USAGE = `
import { BaccaratClient, isRefused } from 'baccarat-server/client';
import { defaultRules, oddsOfBet } from 'baccarat-server/rules';

const client = new BaccaratClient({ baseUrl: '' });
const edge: number = oddsOfBet(defaultRules('mini-baccarat', 'solo'), 'tie').houseEdge;
const note: string = await client.get('/v1/audit/checkpoint');
const { token } = await client.post('/v1/accounts/{id}/tokens', { path: { id: 'a' } });
await client.post('/v1/accounts', { body: { id: token, currency: 'EUR' } });
await client.post('/v1/rounds/{id}/deal', { path: { id: 'a' }, idempotencyKey: 'k' });
await client.delete('/v1/accounts/{id}/tokens', { path: { id: 'a' } });
for await (const round of client.list('/v1/rounds')) round.number.toFixed();
for await (const event of client.events('a')) if (event.type === 'snapshot') event.data.serverTime.trim();
declare const error: unknown;
if (isRefused(error, 'not-found')) error.code satisfies 'not-found';

// @ts-expect-error
isRefused(error, 'no-such-code');
// @ts-expect-error
await client.get('/v1/tables/{id}');
// @ts-expect-error
await client.post('/v1/shoes', {});
// @ts-expect-error
await client.post('/v1/shoes', { body: { tableId: 'a', table: 'a' } });
// @ts-expect-error
await client.post('/v1/rounds', {});
// @ts-expect-error
client.list('/v1/tables/{id}', { path: { id: 'a' } });
// @ts-expect-error
client.list('/v1/rounds', { query: { winner: 'house' } });
`;

test.each([
  ['nodenext', 'nodenext'],
  ['esnext', 'bundler'],
])('the built types take right calls and refuse wrong ones, as %s with %s', (module, moduleResolution) => {
  const settings = {
    module,
    moduleResolution,
    target: 'es2022',
    strict: true,
    types: [],
    skipDefaultLibCheck: true,
  };
  const { options } = ts.convertCompilerOptionsFromJson(settings, '.');
  const path = resolve('usage.ts');
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => (name === path ? USAGE : ts.sys.readFile(name));
  const faults = ts.getPreEmitDiagnostics(ts.createProgram([path], options, host));
  expect(ts.formatDiagnostics(faults, host)).toBe('');
});

test('neither export pulls in server code or a module of Node', () => {
  const entryPoints = ['baccarat-server/client', 'baccarat-server/rules'];
  const { metafile } = buildSync({
    entryPoints,
    bundle: true,
    write: false,
    metafile: true,
    outdir: 'unused',
  });
  const allowed = /libs\/(client|baccarat|fair-shoe|beacon)\/|@noble\/(hashes|curves)|eventsource-parser/;
  expect(Object.keys(metafile.inputs).filter((input) => !allowed.test(input))).toEqual([]);
});
