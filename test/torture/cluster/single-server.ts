import { rmSync } from 'node:fs';
import { Postgres, privateFolder } from '../../harness/postgres.js';
import { CommitCutter } from './commit-cutter.js';

/**
 * The database of a run without failovers: one PostgreSQL server, which the instances reach through the commit
 * cutter.
 */
export class SingleServer {
  readonly url: string;
  /** For the run's own files. A restore replaces the server's folder. */
  readonly folder = privateFolder();

  private constructor(
    readonly postgres: Postgres,
    readonly cutter: CommitCutter,
    readonly cutterUrl: string,
  ) {
    this.url = postgres.url;
  }

  static async create(): Promise<SingleServer> {
    // The WAL writer is slowed down, so that it cannot hide a commit that did not wait for its own flush.
    const postgres = await Postgres.create({ fsync: 'on', wal_writer_delay: '10s', max_connections: '500' });
    const cutter = new CommitCutter(postgres.port);
    const cutterUrl = `postgresql://postgres@127.0.0.1:${await cutter.listen()}/postgres`;
    return new SingleServer(postgres, cutter, cutterUrl);
  }

  destroy(): Promise<void> {
    rmSync(this.folder, { recursive: true, force: true });
    return this.postgres.destroy();
  }
}
