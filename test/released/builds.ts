import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { Instance, runCommand } from '../harness/instance.js';
import { contractOf } from '../support/contract.js';
import { buildRelease } from './releases.js';

const BUILD_TIMEOUT_MS = 900_000;

/** One version of the package, built in `root`, and used only as its users can use it. */
export class Build {
  constructor(readonly root: string) {}

  text = (file) => readFileSync(join(this.root, file), 'utf8');
  json = (file) => JSON.parse(this.text(file));

  private get cli() {
    return join(this.root, this.json('package.json').bin.baccarat);
  }

  run = (args, env?) => runCommand(args, env, undefined, this.cli);
  start = (env) => Instance.start(env, undefined, this.cli);

  /** Runs a module that imports this version as `baccarat-server`, and returns the JSON that it prints. */
  async evaluate(source, env = {}) {
    const args = ['--input-type=module', '--eval', source];
    return JSON.parse((await promisify(execFile)(process.execPath, args, { cwd: this.root, env })).stdout);
  }

  /** Returns the exit code of `baccarat verify`, beside its summary or else its complaint. */
  async verify(casino, ...args) {
    const { verifierKey } = await casino.nobody.read('/v1/audit/key');
    const { code, stdout, stderr } = await this.run(['verify', '--json', '--key', verifierKey, ...args], {
      DATABASE_URL: casino.databaseUrl,
    });
    return { code, stderr, ...(stdout && JSON.parse(stdout)) };
  }
}

export const today = new Build(resolve('.'));

/** What `verify` returns when all holds. The failures are named so that a test shows them. */
export const HOLDS = { code: 0, ok: true, failures: [] };

/** Builds a release for the tests of the enclosing block. */
export function useRelease(release) {
  const build = new Build(release.root);
  beforeAll(() => {
    buildRelease(release);
    build.contract = contractOf(build.json('openapi.json'));
  }, BUILD_TIMEOUT_MS);

  return Object.assign(build, {
    /** Starts an instance of the release in a casino. */
    async join(casino) {
      const instance = await build.start(casino.env);
      casino.instances.push(Object.assign(instance, { checkResponse: build.contract.checkResponse }));
      return instance;
    },
  });
}
