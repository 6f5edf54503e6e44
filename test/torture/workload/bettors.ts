import { setTimeout as sleep } from 'node:timers/promises';
import { HAND_BETS, OTHER_BETS, type Wager } from '../model/baccarat.js';
import type { Shoe } from '../model/facts.js';
import type { BetAnswer, PlayAnswer } from '../model/promises.js';
import type { Random } from '../random.js';
import { type Bettor, type TablePlan, tablesIn, takes } from './casino.js';
import type { Actor, Floor } from './floor.js';
import type { Lobby } from './lobby.js';

/** So that an account without money does not flood the service with refusals. */
const PAUSE_AFTER_REFUSAL_MS = 200;

interface Seat {
  table: TablePlan;
  shoeId: string;
  roundsLeft: number;
}

/** Odd amounts, to exercise rounding. A few are below the minimum, so the whole request must be refused. */
function chooseWagers(random: Random, { rules }: TablePlan): Wager[] {
  return Array.from({ length: random.between(1, 3) }, () => ({
    type: random.pick(rules.bets && random.chance(0.4) ? OTHER_BETS : HAND_BETS),
    amount: random.chance(0.005) ? 99 : random.between(100, 3000),
  }));
}

export async function playSolo(floor: Floor, bettor: Bettor, lobby: Lobby, place: number): Promise<void> {
  const { client, random } = floor.actor(`solo-${bettor.name}`, () => lobby.token());
  let seat: Seat | null = null;
  while (floor.isOpen) {
    if (!(await floor.crowd.admits(place))) continue;
    if (!seat || seat.roundsLeft-- === 0) seat = await takeSeat(floor, bettor, { client, random });

    const clientSeed = client.newKey();
    const bets = chooseWagers(random, seat.table);
    const path = `/shoes/${seat.shoeId}/rounds`;
    const played = await client.post<PlayAnswer>(path, { bets, clientSeed }, clientSeed);
    if (typeof played === 'string') {
      if (played === 'shoe-finished') seat = null;
      if (played === 'limit-reached' && random.chance(0.5)) await lobby.signOut();
      await sleep(PAUSE_AFTER_REFUSAL_MS);
      continue;
    }
    floor.promises.soloRound(bettor.id, bets, played);
    floor.roundsPlayed++;
    floor.crowd.countRound();
    floor.timelines.roundAnswered(played.round.openedAt);
    if (played.round.lastInShoe) seat = null;
  }
}

/** Some shoes are played out and some are left early. */
async function takeSeat(floor: Floor, { currency }: Bettor, { client, random }: Actor): Promise<Seat> {
  const table = random.pick(tablesIn('solo').filter((each) => takes(each, currency)));
  const shoe = await client.demand<Shoe>('POST', '/shoes', { tableId: table.id });
  floor.promises.shoe(shoe);
  return { table, shoeId: shoe.id, roundsLeft: random.between(10, 200) };
}

export async function playShared(floor: Floor, bettor: Bettor, lobby: Lobby): Promise<void> {
  const { client, random } = floor.actor(`shared-${bettor.name}`, () => lobby.token());
  while (floor.isOpen) {
    await sleep(random.between(100, 1200));
    const table = random.pick(tablesIn('dealer', 'timed'));
    const bets = chooseWagers(random, table);
    const roundId = floor.latestRoundIds.get(table.id);
    if (!roundId) continue;

    const placed = await client.post<{ bets: BetAnswer[] }>(`/rounds/${roundId}/bets`, { bets });
    if (random.chance(placed === 'limit-reached' ? 0.5 : 0.05)) await lobby.signOut();
    if (typeof placed === 'string') continue;
    floor.promises.bets(bets, placed.bets);
    if (!random.chance(0.25)) continue;

    const cancelled = await client.post<BetAnswer>(`/bets/${random.pick(placed.bets).id}/cancel`);
    if (typeof cancelled !== 'string') floor.promises.bet(cancelled);
  }
}
