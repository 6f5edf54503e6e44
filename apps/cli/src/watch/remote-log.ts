import { text } from 'node:stream/consumers';
import { looksLikeCheckpoint, parsed, quoted } from '#audit-log';
import { LogLagging, type LogSource, NeedsArchive, Unreachable } from '#audit-log/watch/index';
import { openResponse } from '#io/http-request';

interface Limits {
  bytes: number;
  seconds: number;
}

const SMALL: Limits = { bytes: 8 * 1024, seconds: 10 };
/** These limits fit a page of the largest records that the service writes. */
const PAGE: Limits = { bytes: 128 * 1024 * 1024, seconds: 60 };
const EXPORT_SECONDS = 3600;

/** Reads a log through the service's audit routes. */
export class RemoteLog implements LogSource {
  private wasKeyAccepted = false;

  constructor(
    private readonly url: string,
    private readonly auditorKey: string,
    private readonly stopped: AbortSignal,
  ) {}

  async checkpoint(): Promise<string> {
    const note = await this.text('checkpoint', SMALL);
    if (looksLikeCheckpoint(note)) return note;
    throw this.unreachable('checkpoint', `it sent ${quoted(note.slice(0, 40))}`);
  }

  async records(start: number, limit: number): Promise<unknown[]> {
    const path = `entries?start=${start}&limit=${limit}`;
    const data = await this.list(path, 'data', PAGE);
    const entries = data.map((entry) => Object(entry) as { index?: unknown; record?: unknown });
    if (entries.length > limit || !entries.every(({ record }) => typeof record === 'object'))
      throw this.unreachable(path, 'it sent something other than those records');
    const gap = entries.findIndex(({ index }, offset) => index !== start + offset);
    const records = entries.slice(0, gap < 0 ? limit : gap).map(({ record }) => record);
    if (records.length === 0)
      throw new LogLagging(`The service does not give record ${start}, which it has signed.`);
    return records;
  }

  async consistency(oldSize: number, newSize: number): Promise<string[]> {
    const path = `proofs/consistency?oldSize=${oldSize}&newSize=${newSize}`;
    const hashes = await this.list(path, 'hashes', SMALL);
    if (hashes.every((hash) => typeof hash === 'string')) return hashes;
    throw this.unreachable(path, 'it sent something other than hashes');
  }

  /** Returns whether the service says that it has archived some of its history. */
  async hasArchive(): Promise<boolean> {
    const { archivedBefore } = Object(parsed(await this.text('archive', SMALL))) as Record<string, unknown>;
    return typeof archivedBefore === 'string';
  }

  export(period: Record<string, string>, bytes: number): AsyncIterable<Uint8Array> {
    return this.read(`export?${new URLSearchParams(period).toString()}`, { bytes, seconds: EXPORT_SECONDS });
  }

  private async list(path: string, field: string, limits: Limits): Promise<unknown[]> {
    const list = (Object(parsed(await this.text(path, limits))) as Record<string, unknown>)[field];
    if (Array.isArray(list)) return list as unknown[];
    throw this.unreachable(path, `it sent no JSON with a list of ${field}`);
  }

  private text(path: string, limits: Limits): Promise<string> {
    return text(this.read(path, limits));
  }

  private async *read(path: string, { bytes, seconds }: Limits): AsyncIterable<Uint8Array> {
    // The checkpoint is public. Requesting it without a key makes it harder to serve the watcher a separate log.
    const headers = path === 'checkpoint' ? undefined : { authorization: `Bearer ${this.auditorKey}` };
    const request = { headers, signal: this.stopped, timeoutMs: seconds * 1000, maxBytes: bytes };
    const open = (): ReturnType<typeof openResponse> =>
      openResponse(new URL(`${this.url}/v1/audit/${path}`), request);
    let status: number;
    try {
      // The service may have closed an idle connection while this process was too busy to notice.
      const response = await open().catch((error: unknown) => {
        if (['ECONNRESET', 'EPIPE'].includes((error as NodeJS.ErrnoException).code ?? '')) return open();
        throw error;
      });
      status = response.status;
      if (status === 200) {
        if (headers) this.wasKeyAccepted = true;
        yield* response.chunks;
        return;
      }
      response.close();
    } catch (error) {
      this.stopped.throwIfAborted();
      throw this.unreachable(path, (error as Error).message);
    }
    // A key that never worked is the auditor's mistake. Refusing one that did is a way to withhold records.
    if ((status === 401 || status === 403) && headers && !this.wasKeyAccepted)
      throw new Error(`The service refuses the key in BACCARAT_AUDITOR_KEY, with status ${status}.`);
    if (status === 410 && path.startsWith('entries?')) {
      throw new NeedsArchive(
        'The service says that the next records are archived. Ask the house for its archive, and name it with ' +
          '--archive URL. Until then, the watcher cannot check them or any later ones.',
      );
    }
    if (status === 400 && path.startsWith('proofs/'))
      throw new LogLagging('The service refuses a proof for a checkpoint that it has signed.');
    throw this.unreachable(path, `its status is ${status}`);
  }

  private unreachable(path: string, cause: string): Unreachable {
    return new Unreachable(`Cannot read ${this.url}/v1/audit/${path}: ${cause}.`);
  }
}
