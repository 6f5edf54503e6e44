import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { eventually } from '../../harness/processes.js';

/** Both the COMMIT statement and the server's confirmation of it end with this text. */
const COMMIT = 'COMMIT\0';

export interface Cut {
  moment: 'before-commit' | 'after-commit';
  /** Only a transaction that sends this text is cut. */
  marker: string;
  /** If given, this runs instead of cutting the connection, and the commit or its confirmation passes through. */
  instead?: () => void;
}

/** A TCP proxy between the instances and PostgreSQL. On request, it cuts a connection just before or after a commit. */
export class CommitCutter {
  private readonly wanted = new Set<Cut>();
  private readonly server = createServer({ noDelay: true }, (socket) => this.relay(socket));

  constructor(private readonly databasePort: number) {}

  /** Starts the proxy, and returns its port. */
  async listen(): Promise<number> {
    await once(this.server.listen(0, '127.0.0.1').unref(), 'listening');
    return (this.server.address() as AddressInfo).port;
  }

  /** Resolves once the cut has happened. */
  async cut(cut: Cut): Promise<void> {
    this.wanted.add(cut);
    await eventually(() => !this.wanted.has(cut));
  }

  private relay(instance: Socket): void {
    const database = connect({ host: '127.0.0.1', port: this.databasePort, noDelay: true });
    /** The requested cuts whose marker the current transaction has sent. */
    const marked = new Set<Cut>();

    const hangUp = (): void => {
      instance.destroy();
      database.destroy();
    };
    const pass = (chunk: Buffer, onward: Socket, moment: Cut['moment']): void => {
      const due = [...marked].find((cut) => cut.moment === moment && this.wanted.has(cut));
      if (due && chunk.includes(COMMIT)) {
        this.wanted.delete(due);
        (due.instead ?? hangUp)();
      }
      if (onward.writable) onward.write(chunk);
    };
    instance.on('data', (chunk) => {
      if (marked.size > 0 && chunk.includes('BEGIN')) marked.clear();
      for (const cut of this.wanted) if (chunk.includes(cut.marker)) marked.add(cut);
      pass(chunk, database, 'before-commit');
    });
    database.on('data', (chunk) => pass(chunk, instance, 'after-commit'));

    instance.on('error', () => undefined).on('close', () => database.destroySoon());
    database.on('error', () => undefined).on('close', () => instance.destroySoon());
  }
}
