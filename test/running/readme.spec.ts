import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Instance } from '../harness/instance.js';

/** The same fields with the same types. The cards differ from run to run. */
function shapeOf(value) {
  if (Array.isArray(value)) return expect.arrayContaining([shapeOf(value[0])]);
  if (typeof value !== 'object') return expect.any(value.constructor);
  return expect.objectContaining(
    Object.fromEntries(Object.entries(value).map(([name, each]) => [name, shapeOf(each)])),
  );
}

test("the README's first hand runs as written", async () => {
  const [, script, shown] = /## A first hand.*?```sh\n(.*?)```.*?```json\n(.*?)```/s.exec(
    readFileSync('README.md', 'utf8'),
  );
  const cwd = mkdtempSync(join(tmpdir(), 'baccarat-test-'));
  const instance = await Instance.start({ PORT: '0' }, cwd);
  try {
    const { stdout } = await promisify(execFile)(
      'sh',
      ['-ec', script.replace('http://127.0.0.1:3000', instance.url)],
      { cwd },
    );
    const [hand, history] = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(hand).toEqual(shapeOf(JSON.parse(shown)));
    expect(hand.balance).toBe(
      { banker: 1_000_950, tie: 1_000_000, player: 999_000 }[hand.round.result.winner],
    );
    expect(history.data).toEqual([{ ...hand.round, bets: hand.bets }]);
  } finally {
    await instance.kill();
    rmSync(cwd, { recursive: true });
  }
});
