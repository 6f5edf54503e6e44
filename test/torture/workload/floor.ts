import { OPERATOR_KEY } from '../../harness/instance.js';
import type { Promises } from '../model/promises.js';
import { Random } from '../random.js';
import { Client } from './client.js';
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
  roundsPlayed = 0;
  isOpen = true;

  constructor(
    private readonly seed: string,
    readonly network: Network,
    readonly promises: Promises,
  ) {}

  actor(name: string, bearer = OPERATOR_KEY): Actor {
    const client = new Client(name, bearer, this.network, new Random(this.seed, `${name} routing`));
    return { client, random: new Random(this.seed, name) };
  }
}
