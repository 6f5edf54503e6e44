import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { bls12_381 } from '@noble/curves/bls12-381.js';
import { BEACON_SCHEME, type Chain, chainHashOf, dueAtMs, roundAt } from '#beacon';
import { nodeHashes } from '#fair-shoe/node-hashes';

export const RELAY_MOODS = [
  'honest',
  'down',
  'slow',
  'lying',
  'another-round',
  'another-encoding',
  'another-chain',
] as const;
export type RelayMood = (typeof RELAY_MOODS)[number];

/** Relays with equal options serve the same chain. */
export interface RelayOptions {
  /** The beacon's id, from which its key is made. */
  name?: string;
  periodSeconds?: number;
}

const bls = bls12_381.shortSignatures;
const sha256 = (data: string | Uint8Array): Buffer => createHash('sha256').update(data).digest();

/** A drand relay on loopback, with a chain of its own. */
export class StandInRelay {
  readonly chain: Chain;
  url = '';
  mood: RelayMood = 'honest';
  /** How long a slow relay holds each answer. */
  delayMs = 10_000;
  /** A beacon comes this long after it is due, as drand's do. Until then the relay answers 500 for it. */
  lateMs = 850;
  /** How far the relay's clock is ahead of this machine's. */
  clockOffsetMs = 0;
  /** The path of every request so far. */
  readonly requests: string[] = [];

  private readonly secretKey: Uint8Array;
  private readonly signatures = new Map<number, string>();
  private impostor?: StandInRelay;
  private readonly server = createServer(({ url = '' }, response) => void this.respond(url, response));

  /** Without `start` it only signs. */
  constructor({ name = 'stand-in', periodSeconds = 1 }: RelayOptions = {}) {
    const { secretKey, publicKey } = bls.keygen(createHash('sha384').update(name).digest());
    const info = {
      public_key: publicKey.toHex(),
      period: periodSeconds,
      genesis_time: 1_700_000_000,
      groupHash: sha256(name).toString('hex'),
      schemeID: BEACON_SCHEME,
      metadata: { beaconID: name },
    } as const;
    this.secretKey = secretKey;
    this.chain = { ...info, hash: chainHashOf(nodeHashes, info) };
  }

  static async start(options?: RelayOptions): Promise<StandInRelay> {
    const relay = new StandInRelay(options);
    await once(relay.server.listen(0, '127.0.0.1'), 'listening');
    relay.url = `http://127.0.0.1:${(relay.server.address() as AddressInfo).port}`;
    return relay;
  }

  /** Returns the true signature of any round, due or not, whatever the mood. */
  signatureOf(round: number): string {
    const message = Buffer.alloc(8);
    message.writeBigUInt64BE(BigInt(round));
    const signature =
      this.signatures.get(round) ?? bls.sign(bls.hash(sha256(message)), this.secretKey).toHex();
    this.signatures.set(round, signature);
    return signature;
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async respond(path: string, response: ServerResponse): Promise<void> {
    this.requests.push(path);
    if (this.mood === 'down') return void response.destroy();
    if (this.mood === 'slow') await sleep(this.delayMs, undefined, { ref: false });
    const body = await this.bodyAt(path);
    response.writeHead(typeof body === 'number' ? body : 200, {
      'content-type': 'application/json',
      'access-control-allow-origin': '*',
    });
    response.end(typeof body === 'number' ? undefined : JSON.stringify(body));
  }

  /** Returns the body to send, or the status of an error. */
  private async bodyAt(path: string): Promise<object | number> {
    const [, hash, asked] = /^\/(\w+)\/(?:info|public\/(latest|\d{1,15}))$/.exec(path) ?? [];
    if (hash !== this.chain.hash) return 404;
    if (asked === undefined) {
      if (this.mood === 'lying') return { ...this.otherChain().chain, hash };
      return this.mood === 'another-chain' ? this.otherChain().chain : this.chain;
    }

    // drand reads round 0 as the latest, and holds a request for the next round until that is due.
    const now = (): number => Date.now() + this.clockOffsetMs;
    const round = Number(asked) || roundAt(this.chain, now() - this.lateMs);
    if (round > roundAt(this.chain, now()) + 1) return 404;
    while (now() < dueAtMs(this.chain, round)) await sleep(5, undefined, { ref: false });
    if (now() < dueAtMs(this.chain, round) + this.lateMs) return 500;
    const signature = this.servedSignatureOf(round);
    return { round, randomness: sha256(Buffer.from(signature, 'hex')).toString('hex'), signature };
  }

  private servedSignatureOf(round: number): string {
    if (this.mood === 'another-round') return this.signatureOf(round - 1);
    if (this.mood === 'another-chain') return this.otherChain().signatureOf(round);
    const signature = this.signatureOf(round);
    if (this.mood === 'lying') return bls.Signature.fromHex(signature).double().toHex();
    return this.mood === 'another-encoding' ? bls.Signature.fromHex(signature).toHex(false) : signature;
  }

  private otherChain(): StandInRelay {
    const name = `not-${this.chain.metadata.beaconID}`;
    return (this.impostor ??= new StandInRelay({ name, periodSeconds: this.chain.period }));
  }
}
