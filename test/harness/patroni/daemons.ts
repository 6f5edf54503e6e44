import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { findPostgres } from '../postgres.js';
import { findProgram, isRunning, UNPRIVILEGED } from '../processes.js';

const KEPT_OUTPUT_CHARACTERS = 12_000;

/** A node that cannot start repeats these every second, which would push the cause out of the kept output. */
const REPEATED_LINES =
  /^.*(database system is starting up|rejecting connections|Still starting up|Lock owner:|no action\. I am).*\n/gm;
const PACKAGES = { patroni: 'patroni python3-etcd', etcd: 'etcd-server', haproxy: 'haproxy' };

type Program = keyof typeof PACKAGES;

const pathOf = (program: string): string | undefined => findProgram(program, ['/usr/sbin']);

export function demandPrograms(): void {
  if (process.platform !== 'linux') throw new Error('A cluster can be started only on Linux.');
  const missing = Object.entries(PACKAGES).filter(([program]) => !pathOf(program));
  if (!findPostgres()) missing.push(['PostgreSQL 15 or later', 'postgresql']);
  if (missing.length === 0) return;
  throw new Error(
    `A cluster needs programs that are not on the PATH: ${missing.map(([name]) => name).join(', ')}. ` +
      `On Debian: apt-get install ${missing.map(([, packages]) => packages).join(' ')}`,
  );
}

/** A negative id names a process group. A process that has ended meanwhile is no error. */
export function signalAll(ids: number[], signal: NodeJS.Signals): void {
  for (const id of ids) {
    try {
      process.kill(id, signal);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
    }
  }
}

/** A server in a process group of its own, so that a signal reaches its helpers too. */
export class Daemon {
  /** The end of what it has printed. */
  output = '';
  private readonly child: ChildProcess;

  /** The developer's environment is left out, since it could name another cluster. */
  constructor(
    readonly program: Program,
    args: string[],
    cwd: string,
    env: Record<string, string>,
  ) {
    this.child = spawn(pathOf(program) ?? program, args, {
      ...UNPRIVILEGED,
      cwd,
      env: { PATH: process.env.PATH, HOME: cwd, LC_ALL: 'C.UTF-8', ...env },
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const keep = (text: string): void => {
      this.output = (this.output + text).replace(REPEATED_LINES, '').slice(-KEPT_OUTPUT_CHARACTERS);
    };
    this.child.on('error', (error) => keep(error.message));
    for (const stream of [this.child.stdout, this.child.stderr]) stream?.setEncoding('utf8').on('data', keep);
  }

  get isRunning(): boolean {
    return this.child.pid !== undefined && isRunning(this.child);
  }

  signal(signal: NodeJS.Signals): void {
    if (this.isRunning) signalAll([-Number(this.child.pid)], signal);
  }

  async kill(): Promise<void> {
    if (!this.isRunning) return;
    const exited = once(this.child, 'exit');
    this.signal('SIGKILL');
    await exited;
  }
}
