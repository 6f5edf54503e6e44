import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** Both the statement and the server's report that it is done end like this. */
const COMMIT = 'COMMIT\0';

export interface Cut {
  moment: 'before-commit' | 'after-commit';
  /** Only a transaction that sends this text is cut. */
  marker: string;
}

/** Stands between the instances and PostgreSQL, and passes everything on until it is asked to cut. */
export class CommitCutter {
  /** The cut that is still to happen. */
  wanted: Cut | null = null;
  private readonly server = createServer({ noDelay: true }, (socket) => this.relay(socket));

  constructor(private readonly databasePort: number) {}

  /** Answers its port. */
  async listen(): Promise<number> {
    await once(this.server.listen(0, '127.0.0.1').unref(), 'listening');
    return (this.server.address() as AddressInfo).port;
  }

  private relay(instance: Socket): void {
    const database = connect({ host: '127.0.0.1', port: this.databasePort, noDelay: true });
    let marked: Cut | null = null;

    const pass = (chunk: Buffer, onward: Socket, moment: Cut['moment']): void => {
      if (marked && marked === this.wanted && marked.moment === moment && chunk.includes(COMMIT)) {
        this.wanted = null;
        instance.destroy();
        database.destroy();
      } else {
        onward.write(chunk);
      }
    };
    instance.on('data', (chunk) => {
      if (chunk.includes('BEGIN')) marked = null;
      if (this.wanted && chunk.includes(this.wanted.marker)) marked = this.wanted;
      pass(chunk, database, 'before-commit');
    });
    database.on('data', (chunk) => pass(chunk, instance, 'after-commit'));

    instance.on('error', () => undefined).on('close', () => database.destroySoon());
    database.on('error', () => undefined).on('close', () => instance.destroySoon());
  }
}
