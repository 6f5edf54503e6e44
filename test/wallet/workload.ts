import { createHash } from 'node:crypto';
import { eventually } from '../harness/processes.js';
import { bet } from '../support/casino.js';

/** Fractions from 0 to 1. Each actor has its own, so that its choices do not depend on timing. */
export function seeded(seed) {
  let count = 0;
  return () => createHash('sha256').update(`${seed} ${count++}`).digest().readUInt32LE() / 2 ** 32;
}

const pick = (random, items) => items[Math.floor(random() * items.length)];

/** A wallet that refuses, fails, drops answers, and is late enough for a rollback to overtake its debit. */
export function unreliable(random, timeoutMs) {
  const faults = [
    { refuse: 'limit-reached' },
    { fail: true },
    { fail: true },
    { loseAnswer: true },
    { loseAnswer: true },
    { delayBeforeMs: 80 },
    { delayAfterMs: 80 },
  ];
  const late = [{ delayBeforeMs: timeoutMs + 500 }, { delayAfterMs: timeoutMs + 500 }];
  return () => {
    const draw = random();
    if (draw < 0.03) return pick(random, late);
    return draw < 0.35 ? pick(random, faults) : undefined;
  };
}

/** Plays as clients do, and remembers each bet that the service said it took. */
export class Workload {
  accepted = [];
  private keys = 0;

  constructor(private readonly casino) {}

  /** Sends a request to any instance, and again under the same key until its outcome is known. */
  send(random, caller, path, body?) {
    const key = `key-${++this.keys}`;
    const first = Math.floor(random() * 2);
    let attempts = 0;
    return eventually(async () => {
      const running = this.casino.instances.filter(({ child }) => !child.killed);
      const response = await caller.at(running[(first + attempts++) % running.length]).post(path, body, key);
      if (response.status === 201) this.accepted.push(...(response.body.bets ?? []));
      return response.status !== 503 && response.body.code !== 'request-in-progress' && response;
    });
  }

  private wagers(random) {
    const wager = () => bet(pick(random, ['player', 'banker', 'tie']), 100 + Math.floor(random() * 400));
    return { bets: random() < 0.5 ? [wager()] : [wager(), wager()] };
  }

  async playSolo(random, account, table, rounds) {
    const { body: shoe } = await this.send(random, account, '/v1/shoes', { tableId: table.id });
    for (let round = 0; round < rounds; round++) {
      await this.send(random, account, `/v1/shoes/${shoe.id}/rounds`, this.wagers(random));
    }
  }

  /** The dealer waits for only half of the bettors, so the rest race with "no more bets". */
  async playShared(random, accounts, table, rounds) {
    const { operator } = this.casino;
    const everyTurn = [];
    for (let number = 0; number < rounds; number++) {
      const { body: round } = await this.send(random, operator, `/v1/tables/${table.id}/rounds`);
      const turns = accounts.map((account) => this.takeTurn(seeded(random()), account, round));
      everyTurn.push(...turns);
      await Promise.all(turns.filter((_, place) => place % 2 === number % 2));
      const [ending, body] = number % 4 === 3 ? ['void', { reason: 'Misdeal' }] : ['deal'];
      await this.send(random, operator, `/v1/rounds/${round.id}/${ending}`, body);
    }
    await Promise.all(everyTurn);
  }

  private async takeTurn(random, account, round) {
    do {
      const { body } = await this.send(random, account, `/v1/rounds/${round.id}/bets`, this.wagers(random));
      if (random() < 0.4 && body.bets) await this.send(random, account, `/v1/bets/${body.bets[0].id}/cancel`);
    } while (random() < 0.3);
  }
}
