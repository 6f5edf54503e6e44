import { setTimeout as sleep } from 'node:timers/promises';
import { HAND_BETS, OTHER_BETS, type Wager } from '../model/baccarat.js';
import type { Shoe } from '../model/facts.js';
import type { BetAnswer, PlayAnswer } from '../model/promises.js';
import type { Random } from '../random.js';
import { type Bettor, type TablePlan, tablesIn } from './casino.js';
import type { Actor, Floor } from './floor.js';

/** So that an account without money does not flood the service with refusals. */
const PAUSE_AFTER_REFUSAL_MS = 200;

/** Odd amounts, to exercise rounding. A few are below the minimum, so the whole request must be refused. */
function chooseWagers(random: Random, { rules }: TablePlan): Wager[] {
  return Array.from({ length: random.between(1, 3) }, () => ({
    type: random.pick(rules.bets && random.chance(0.4) ? OTHER_BETS : HAND_BETS),
    amount: random.chance(0.005) ? 99 : random.between(100, 3000),
  }));
}

export async function playSolo(floor: Floor, bettor: Bettor): Promise<void> {
  const actor = floor.actor(`solo-${bettor.id}`, bettor.token);
  while (floor.isOpen) {
    const table = actor.random.pick(tablesIn('solo'));
    const shoe = await actor.client.post<Shoe>('/shoes', { tableId: table.id });
    if (typeof shoe === 'string') {
      await sleep(PAUSE_AFTER_REFUSAL_MS);
      continue;
    }
    floor.promises.shoe(shoe);
    await playShoe(floor, actor, table, shoe);
  }
}

async function playShoe(floor: Floor, actor: Actor, table: TablePlan, shoe: Shoe): Promise<void> {
  const { client, random } = actor;
  // Some shoes are played out and some are left early.
  for (let left = random.between(10, 200); left > 0 && floor.isOpen; left--) {
    const clientSeed = client.newKey();
    const bets = chooseWagers(random, table);
    const played = await client.post<PlayAnswer>(
      `/shoes/${shoe.id}/rounds`,
      { bets, clientSeed },
      clientSeed,
    );
    if (played === 'shoe-finished') return;
    if (typeof played === 'string') {
      await sleep(PAUSE_AFTER_REFUSAL_MS);
      continue;
    }
    floor.promises.soloRound(String(shoe.accountId), bets, played);
    floor.roundsPlayed++;
    if (played.round.lastInShoe) return;
  }
}

export async function playShared(floor: Floor, bettor: Bettor): Promise<void> {
  const { client, random } = floor.actor(`shared-${bettor.id}`, bettor.token);
  while (floor.isOpen) {
    await sleep(random.between(100, 1200));
    const table = random.pick(tablesIn('dealer', 'timed'));
    const bets = chooseWagers(random, table);
    const roundId = floor.latestRoundIds.get(table.id);
    if (!roundId) continue;

    const placed = await client.post<{ bets: BetAnswer[] }>(`/rounds/${roundId}/bets`, { bets });
    if (typeof placed === 'string') continue;
    floor.promises.bets(bets, placed.bets);
    if (!random.chance(0.25)) continue;

    const cancelled = await client.post<BetAnswer>(`/bets/${random.pick(placed.bets).id}/cancel`);
    if (typeof cancelled !== 'string') floor.promises.bet(cancelled);
  }
}
