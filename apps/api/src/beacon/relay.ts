import { type Beacon, type Chain, parseBeacon, parseChain } from '#beacon';
import { nodeHashes } from '#fair-shoe/node-hashes';
import { readResponse } from '#io/http-request';

const MAX_ANSWER_BYTES = 8 * 1024;
const TIMEOUT_MS = 3500;

/** The relay does not have that round, or not yet. A relay may say so with a server error. */
export class NotOut extends Error {}

/** Reads one chain from one drand relay. A beacon that it returns is well formed, but not yet known to be true. */
export class Relay {
  /** For logs and metrics. The URL's path may hold a secret. */
  readonly host: string;

  constructor(
    private readonly url: string,
    private readonly hash: string,
  ) {
    this.host = new URL(url).host;
  }

  async readChain(stopped: AbortSignal): Promise<Chain> {
    return parseChain(nodeHashes, await this.read('info', stopped), this.hash);
  }

  async readBeacon(round: number | 'latest', stopped: AbortSignal): Promise<Beacon> {
    const beacon = parseBeacon(await this.read(`public/${round}`, stopped));
    if (round === 'latest' || beacon.round === round) return beacon;
    throw new Error(`It sent round ${beacon.round} for round ${round}.`);
  }

  private async read(path: string, stopped: AbortSignal): Promise<unknown> {
    const url = new URL(`${this.url}/${this.hash}/${path}`);
    const { status, body } = await readResponse(url, {
      signal: stopped,
      timeoutMs: TIMEOUT_MS,
      maxBytes: MAX_ANSWER_BYTES,
    });
    if (status === 200) return JSON.parse(body);
    throw new (status === 404 || status === 425 || status >= 500 ? NotOut : Error)(
      `It answered ${status} for ${path}.`,
    );
  }
}
