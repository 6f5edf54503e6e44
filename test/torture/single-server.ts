import { Postgres } from '../harness/postgres.js';
import { CommitCutter } from './faults/commit-cutter.js';

/** The database of a plain run: one PostgreSQL, which the instances reach through the cutter. */
export class SingleServer {
  readonly url: string;
  readonly folder: string;

  private constructor(
    readonly postgres: Postgres,
    readonly cutter: CommitCutter,
    readonly cutterUrl: string,
  ) {
    this.url = postgres.url;
    this.folder = postgres.folder;
  }

  static async create(): Promise<SingleServer> {
    // A slow WAL writer cannot cover for a commit that did not wait for its own flush.
    const postgres = await Postgres.create({ fsync: 'on', wal_writer_delay: '10s', max_connections: '500' });
    const cutter = new CommitCutter(postgres.port);
    const cutterUrl = `postgresql://postgres@127.0.0.1:${await cutter.listen()}/postgres`;
    return new SingleServer(postgres, cutter, cutterUrl);
  }

  destroy(): Promise<void> {
    return this.postgres.destroy();
  }
}
