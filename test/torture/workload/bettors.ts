import { setTimeout as sleep } from 'node:timers/promises';
import { HAND_BETS, OTHER_BETS, type Wager } from '../model/baccarat.js';
import type { Shoe } from '../model/claims.js';
import type { BetResponse, PlayResponse } from '../model/acknowledgements.js';
import type { Random } from '../support/random.js';
import { type SimulatedBettor, type TablePlan, tablesIn, takes } from './casino.js';
import type { Client, CredentialSource } from './client.js';
import type { Actor, Workload } from './workload.js';
import type { Lobby } from './lobby.js';

/** The pause keeps an account without money from flooding the service with requests that it refuses. */
const PAUSE_AFTER_REFUSAL_MS = 200;

/** A bettor plays on a shoe's own route, or by `POST /rounds` with or without a `shoeId`. */
const WAYS = ['shoe route', 'one call with a shoe', 'one call'] as const;

interface Seat {
  table: TablePlan;
  way: (typeof WAYS)[number];
  /** The last shoe that the bettor saw. One who plays by the one call may have seen none. */
  shoeId?: string;
  roundsLeft: number;
}

/** Amounts are uneven, to exercise rounding. A few are below the minimum, so the whole request must be refused. */
function chooseWagers(random: Random, { rules }: TablePlan): Wager[] {
  return Array.from({ length: random.between(1, 3) }, () => ({
    type: random.pick(rules.bets && random.chance(0.4) ? OTHER_BETS : HAND_BETS),
    amount: random.chance(0.005) ? 99 : random.between(100, 3000),
  }));
}

export async function playSolo(
  workload: Workload,
  bettor: SimulatedBettor,
  lobby: Lobby,
  place: number,
): Promise<void> {
  const bearer: CredentialSource = () => lobby.token();
  const { client, random } = workload.actor(`solo-${bettor.name}`, bearer);
  let seat: Seat | null = null;
  while (workload.isOpen) {
    if (!(await workload.concurrency.admits(place))) continue;
    if (!seat || seat.roundsLeft-- === 0) seat = await takeSeat(workload, bettor, { client, random });

    const clientSeed = client.newKey();
    const bets = chooseWagers(random, seat.table);
    const { way, table } = seat;
    const shoeId = way === 'one call' ? undefined : seat.shoeId;
    const [path, address] =
      way === 'shoe route'
        ? [`/shoes/${String(shoeId)}/rounds`, {}]
        : ['/rounds', { tableId: table.id, shoeId }];
    const body = { ...address, bets, clientSeed };
    const played = await client.post<PlayResponse>(path, body, clientSeed);
    if (typeof played === 'string') {
      if (played === 'shoe-finished' || played === 'archived') seat = null;
      if (played === 'shoe-finished' && !shoeId)
        workload.network.findings.add('A hand that named no shoe got shoe-finished', clientSeed);
      if (played === 'limit-reached' && random.chance(0.5)) await lobby.signOut();
      await sleep(PAUSE_AFTER_REFUSAL_MS);
      continue;
    }
    workload.acknowledged.soloRound(bettor.id, bets, played);
    workload.oldHands.add({ method: 'POST', path, key: clientSeed, body }, bearer, played);
    workload.roundsPlayed++;
    workload.concurrency.countRound();
    workload.timelines.roundAnswered(played.round.openedAt);
    workload.network.seen.add(`hands by ${way}`);
    if (way !== 'shoe route') await followShoe(workload, client, seat, played);
    else if (played.round.lastInShoe) seat = null;
  }
}

/** Acknowledges the shoes that a hand by the one call started, before it or after it. */
async function followShoe(
  { acknowledged, network: { findings } }: Workload,
  client: Client,
  seat: Seat,
  { round, nextShoe }: PlayResponse,
): Promise<void> {
  const subject = `round ${round.id}`;
  if (seat.way === 'one call with a shoe')
    findings.compare(
      'A hand was dealt from another shoe than it named',
      subject,
      round.shoeId,
      seat.shoeId ?? '',
    );
  else if (round.shoeId !== seat.shoeId) acknowledged.shoe(await client.read<Shoe>(`/shoes/${round.shoeId}`));

  findings.compare(
    'A hand started the wrong number of next shoes',
    subject,
    nextShoe ? 1 : 0,
    round.lastInShoe ? 1 : 0,
  );
  if (nextShoe) acknowledged.shoe(nextShoe);
  seat.shoeId = nextShoe?.id ?? round.shoeId;
}

/** Some shoes are played out and some are left early. */
async function takeSeat(
  workload: Workload,
  { currency }: SimulatedBettor,
  { client, random }: Actor,
): Promise<Seat> {
  const table = random.pick(tablesIn('solo').filter((each) => takes(each, currency)));
  const seat = { table, way: random.pick(WAYS), roundsLeft: random.between(10, 200) };
  if (seat.way === 'one call') return seat;
  const shoe = await client.mustSucceed<Shoe>('POST', '/shoes', { tableId: table.id });
  workload.acknowledged.shoe(shoe);
  return { ...seat, shoeId: shoe.id };
}

export async function playShared(workload: Workload, bettor: SimulatedBettor, lobby: Lobby): Promise<void> {
  const { client, random } = workload.actor(`shared-${bettor.name}`, () => lobby.token());
  while (workload.isOpen) {
    await sleep(random.between(100, 1200));
    const table = random.pick(tablesIn('dealer', 'timed'));
    const bets = chooseWagers(random, table);
    const roundId = workload.latestRoundIds.get(table.id);
    if (!roundId) continue;

    const placed = await client.post<{ bets: BetResponse[] }>(`/rounds/${roundId}/bets`, { bets });
    if (random.chance(placed === 'limit-reached' ? 0.5 : 0.05)) await lobby.signOut();
    if (typeof placed === 'string') continue;
    workload.acknowledged.bets(bets, placed.bets);
    if (!random.chance(0.25)) continue;

    const cancelled = await client.post<BetResponse>(`/bets/${random.pick(placed.bets).id}/cancel`);
    if (typeof cancelled !== 'string') workload.acknowledged.bet(cancelled);
  }
}
