import { type ChildProcess, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '#api/config/package-root';
import { endProcess } from './processes.js';

export const CLI = join(PACKAGE_ROOT, 'dist/apps/cli/src/main.js');

export const OPERATOR_KEY = 'operator-key-for-tests-only-0001';
export const SECOND_OPERATOR_KEY = 'operator-key-for-tests-only-0002';
export const AUDITOR_KEY = 'auditor-key-for-tests-only-00001';

export type Env = Record<string, string | undefined>;

export const TEST_SETTINGS: Env = {
  PORT: '0',
  BACCARAT_OPERATOR_KEY: `pit-boss:${OPERATOR_KEY},cashier:${SECOND_OPERATOR_KEY}`,
  BACCARAT_AUDITOR_KEY: AUDITOR_KEY,
  BACCARAT_MASTER_KEY: '11'.repeat(32),
  BACCARAT_RATE_LIMIT: '0',
};

const KEPT_OUTPUT_CHARACTERS = 8_000_000;

/** Neither the developer's own settings nor their `.env` can reach the command. */
function spawnCommand(
  args: string[],
  env: Env,
  cwd = tmpdir(),
  cli = CLI,
  nodeFlags: string[] = [],
): ChildProcess {
  const { PATH, TMPDIR } = process.env;
  return spawn(process.execPath, [...nodeFlags, cli, ...args], {
    cwd,
    // Without credentials, the AWS SDK would otherwise ask a cloud's metadata service for some.
    env: { PATH, TMPDIR, AWS_EC2_METADATA_DISABLED: 'true', ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
}

export interface CommandResult {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface StartedCommand {
  args: string[];
  child: ChildProcess;
  /** What it has printed so far. */
  output: { stdout: string; stderr: string };
  ended: Promise<CommandResult>;
}

/** Announces each command, so that a test which fails can show what its commands printed. */
export const commandEvents = new EventEmitter<{ started: [StartedCommand] }>();

/** Starts `baccarat …` in the background. `cli` names another build's program. */
export function startCommand(args: string[], env: Env = {}, cwd?: string, cli?: string): StartedCommand {
  const child = spawnCommand(args, env, cwd, cli);
  const output = { stdout: '', stderr: '' };
  child.stdout?.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
  child.stderr?.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));
  const ended = once(child, 'close').then(() => ({ code: child.exitCode, ...output }));
  const command = { args, child, output, ended };
  commandEvents.emit('started', command);
  return command;
}

/** Runs `baccarat …` to its end. */
export const runCommand = (args: string[], env?: Env, cwd?: string, cli?: string): Promise<CommandResult> =>
  startCommand(args, env, cwd, cli).ended;

/** `baccarat serve` in a process of its own. */
export class Instance {
  url = '';
  /** Its latest log lines. */
  log = '';
  /** What it said on standard error. */
  greeting = '';

  private constructor(readonly child: ChildProcess) {}

  static async start(env: Env, cwd?: string, cli?: string, nodeFlags?: string[]): Promise<Instance> {
    const child = spawnCommand(['serve'], env, cwd, cli, nodeFlags);
    const instance = new Instance(child);
    child.stdout?.setEncoding('utf8').on('data', (text: string) => {
      instance.log = instance.log.length > KEPT_OUTPUT_CHARACTERS ? text : instance.log + text;
    });
    instance.url = await new Promise((resolve, reject) => {
      child.once('close', () => reject(new Error(`The service did not start: ${instance.greeting}`)));
      child.stderr?.setEncoding('utf8').on('data', (text: string) => {
        const url = /listening on (\S+)\n/.exec((instance.greeting += text))?.[1];
        if (url) resolve(url);
      });
    });
    return instance;
  }

  /** Returns the exit code. */
  stop(): Promise<number | null> {
    return endProcess(this.child, 'SIGTERM');
  }

  async kill(): Promise<void> {
    await endProcess(this.child, 'SIGKILL');
  }

  freeze(): void {
    this.child.kill('SIGSTOP');
  }

  thaw(): void {
    this.child.kill('SIGCONT');
  }
}
