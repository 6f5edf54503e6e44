import { setTimeout as sleep } from 'node:timers/promises';
import type { Transfer } from '../model/facts.js';
import type { RoundAnswer, TableAnswer } from '../model/promises.js';
import type { Random } from '../random.js';
import { type Bettor, type TablePlan, TABLES } from './casino.js';
import type { Floor } from './floor.js';

export async function deal(floor: Floor, { id: tableId, rules }: TablePlan): Promise<void> {
  const { client, random } = floor.actor(tableId);
  while (floor.isOpen) {
    const round = await client.post<RoundAnswer>(`/tables/${tableId}/rounds`);
    if (typeof round !== 'string') {
      floor.promises.round(round);
      floor.latestRoundIds.set(tableId, round.id);
    }
    await sleep(random.between(300, 1200));
    const isLeftToTimeOut = rules.voidAfterSeconds !== undefined && random.chance(0.1);
    if (typeof round === 'string' || isLeftToTimeOut) continue;

    const key = client.newKey();
    const finished = random.chance(0.15)
      ? await client.post<RoundAnswer>(`/rounds/${round.id}/void`, { reason: key }, key)
      : await client.post<RoundAnswer>(`/rounds/${round.id}/deal`);
    if (typeof finished === 'string') continue;
    floor.promises.round(finished);
    floor.roundsPlayed++;
  }
}

/** Reads a timed table's rounds. A result that was read is as binding as one that was asked for. */
export async function follow(floor: Floor, { id: tableId }: TablePlan): Promise<void> {
  const { client } = floor.actor(tableId);
  while (floor.isOpen) {
    await sleep(200);
    const { data } = await client.read<{ data: RoundAnswer[] }>(`/rounds?tableId=${tableId}&limit=2`);
    for (const round of data) floor.promises.round(round);
    if (data[0]) floor.latestRoundIds.set(tableId, data[0].id);
  }
}

function chooseTransfer(random: Random): { kind: string; amount?: number; all?: true; reason?: string } {
  if (random.chance(0.03)) return { kind: 'withdrawal', all: true };
  if (random.chance(0.3)) return { kind: 'withdrawal', amount: random.between(1, 100_000) };
  if (random.chance(0.8)) return { kind: 'deposit', amount: random.between(1, 200_000) };
  return { kind: 'adjustment', amount: random.pick([-1, 1]) * random.between(1, 5000), reason: 'Goodwill' };
}

export async function moveMoney(floor: Floor, name: string, bettors: Bettor[]): Promise<void> {
  const { client, random } = floor.actor(name);
  const accounts = bettors.filter(({ wallet }) => wallet === 'internal');
  while (floor.isOpen) {
    await sleep(random.between(50, 300));
    const accountId = random.pick(accounts).id;
    const terms = { ...chooseTransfer(random), reference: client.newKey() };
    const entry = await client.post<Transfer>(`/accounts/${accountId}/transfers`, terms, terms.reference);
    if (typeof entry !== 'string') floor.promises.transfer({ accountId, ...terms }, entry);
  }
}

function chooseRules(random: Random, { rules }: TablePlan): object {
  // This finishes the table's live shoes.
  if (random.chance(0.15)) return { decks: random.pick([6, 8]) };
  if (rules.maxWinPerAccount && random.chance(0.2))
    return { maxWinPerAccount: random.between(50_000, 95_000) };
  if (rules.bets && random.chance(0.4)) return { bets: { tie: { pays: random.pick([7, 7.5, 8, 9]) } } };
  const banker = random.chance(0.3)
    ? { commissionPercent: null, variant: random.pick(['half-on-six', 'push-on-three-card-seven']) }
    : { commissionPercent: random.pick([4, 4.5, 5]), variant: null };
  return { bets: { banker } };
}

export async function changeRules(floor: Floor): Promise<void> {
  const { client, random } = floor.actor('manager');
  while (floor.isOpen) {
    await sleep(random.between(500, 2000));
    const table = random.pick(TABLES);
    const change = { rules: chooseRules(random, table) };
    floor.promises.rules(await client.demand<TableAnswer>('PATCH', `/tables/${table.id}`, change));
  }
}
