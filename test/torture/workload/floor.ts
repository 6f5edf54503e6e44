import { OPERATOR_KEY } from '../../harness/instance.js';
import { AccessHistory, type Credential } from '../model/judge-access.js';
import type { Promises } from '../model/promises.js';
import { Random } from '../random.js';
import { Timelines } from '../timelines.js';
import { type Bearer, Client } from './client.js';
import { Crowd } from './crowd.js';
import type { Network } from './network.js';

export interface Actor {
  client: Client;
  random: Random;
}

/** What the bettors and the staff share. */
export class Floor {
  /** The latest round of each shared table. It may be over: late bets are part of the workload. */
  readonly latestRoundIds = new Map<string, string>();
  readonly crowd = new Crowd();
  readonly timelines = new Timelines();
  readonly access = new AccessHistory();
  readonly operatorKey = this.addKey('operator', OPERATOR_KEY);
  /** Each brand's keys, in the order in which it uses them. */
  readonly brandKeys = new Map<string, Credential[]>();
  roundsPlayed = 0;
  isOpen = true;

  constructor(
    private readonly seed: string,
    readonly network: Network,
    readonly promises: Promises,
    /** What events have shown. They acknowledge no request, so they are kept apart. */
    readonly announcements: Promises,
  ) {}

  addKey(name: string, secret: string): Credential {
    const key = { name: `key ${name}`, secret, keyNames: [name] };
    this.access.credentials.push(key);
    return key;
  }

  /** A brand goes on with a key until that is refused. */
  keyOf(brandId: string | null): Credential {
    if (brandId === null) return this.operatorKey;
    const key = this.brandKeys.get(brandId)?.find(({ refusedAtMs }) => refusedAtMs === undefined);
    if (!key) throw new Error(`Every key of ${brandId} was refused.`);
    return key;
  }

  actor(name: string, bearer: Bearer = () => this.operatorKey): Actor {
    const client = new Client(name, bearer, this.network, new Random(this.seed, `${name} routing`));
    return { client, random: new Random(this.seed, name) };
  }
}
