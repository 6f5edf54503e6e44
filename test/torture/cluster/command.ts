import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { CLI, type Env } from '../../harness/instance.js';

/** Runs a `baccarat` command in the background, so that the run can end it. */
export class Command {
  readonly child: ChildProcess;
  readonly exitCode: Promise<number | null>;
  output = '';

  constructor(args: string[], env: Env) {
    this.child = spawn(process.execPath, [CLI, ...args], {
      cwd: tmpdir(),
      env,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    for (const stream of [this.child.stdout, this.child.stderr])
      stream?.setEncoding('utf8').on('data', (text: string) => (this.output += text));
    this.exitCode = once(this.child, 'close').then(() => this.child.exitCode);
  }
}
