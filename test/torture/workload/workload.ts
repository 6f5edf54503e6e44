import { OPERATOR_KEY } from '../../harness/instance.js';
import { AccessHistory, type Credential } from '../model/check-access.js';
import type { Acknowledgements } from '../model/acknowledgements.js';
import { Random } from '../support/random.js';
import { Timelines } from '../cluster/timelines.js';
import { type CredentialSource, Client } from './client.js';
import { ConcurrencyLimit } from './concurrency-limit.js';
import { Disturbances } from './disturbances.js';
import type { Network } from './network.js';
import { OldHands } from './old-hands.js';

export interface Actor {
  client: Client;
  random: Random;
}

/** The state that the simulated bettors and staff share. */
export class Workload {
  /** The latest round of each shared table. It may be over: late bets are part of the workload. */
  readonly latestRoundIds = new Map<string, string>();
  readonly concurrency = new ConcurrencyLimit();
  readonly timelines = new Timelines();
  readonly access = new AccessHistory();
  readonly operatorKey = this.addKey('operator', OPERATOR_KEY);
  /** Each brand's keys, in the order in which it uses them. */
  readonly brandKeys = new Map<string, Credential[]>();
  readonly disturbances = new Disturbances(() => this.roundsPlayed);
  readonly oldHands: OldHands;
  roundsPlayed = 0;
  private closedAtMs?: number;

  constructor(
    private readonly seed: string,
    readonly network: Network,
    readonly acknowledged: Acknowledgements,
    /** What events have shown. Events acknowledge no request, so they are kept apart from responses. */
    readonly announcements: Acknowledgements,
  ) {
    this.oldHands = new OldHands(network);
  }

  get isOpen(): boolean {
    return this.closedAtMs === undefined;
  }

  /** Tells the actors to stop, unless that has been done. Returns when it was. */
  close(): number {
    return (this.closedAtMs ??= Date.now());
  }

  addKey(name: string, secret: string): Credential {
    const key = { name: `key ${name}`, secret, keyNames: [name] };
    this.access.credentials.push(key);
    return key;
  }

  /** A brand uses one key until the service refuses it. */
  keyOf(brandId: string | null): Credential {
    if (brandId === null) return this.operatorKey;
    const key = this.brandKeys.get(brandId)?.find(({ refusedAtMs }) => refusedAtMs === undefined);
    if (!key) throw new Error(`Every key of ${brandId} was refused.`);
    return key;
  }

  actor(name: string, bearer: CredentialSource = () => this.operatorKey): Actor {
    const client = new Client(name, bearer, this.network, new Random(this.seed, `${name} routing`));
    return { client, random: new Random(this.seed, name) };
  }
}
