import { setTimeout as sleep } from 'node:timers/promises';
import type { Transfer } from '../model/claims.js';
import type { RoundResponse, TableResponse } from '../model/acknowledgements.js';
import type { Random } from '../support/random.js';
import { type SimulatedBettor, type TablePlan, TABLES } from './casino.js';
import type { Workload } from './workload.js';

export async function deal(workload: Workload, { id: tableId, rules }: TablePlan): Promise<void> {
  const { client, random } = workload.actor(tableId);
  while (workload.isOpen) {
    const round = await client.post<RoundResponse>(`/tables/${tableId}/rounds`);
    if (typeof round !== 'string') {
      workload.acknowledged.round(round);
      workload.latestRoundIds.set(tableId, round.id);
    }
    await sleep(random.between(300, 1200));
    if (typeof round === 'string') continue;
    // This round is left to time out. The dealer comes back to it, because a database crash cancels the timeout.
    if (rules.voidAfterSeconds !== undefined && random.chance(0.1))
      await sleep(rules.voidAfterSeconds * 1000 + 500);

    const key = client.newKey();
    const finished = random.chance(0.15)
      ? await client.post<RoundResponse>(`/rounds/${round.id}/void`, { reason: key }, key)
      : await client.post<RoundResponse>(`/rounds/${round.id}/deal`);
    if (typeof finished === 'string') continue;
    workload.acknowledged.round(finished);
    workload.roundsPlayed++;
  }
}

/** Polls a timed table's rounds. A result that was read must match the stored rows, like any other response. */
export async function follow(workload: Workload, { id: tableId }: TablePlan): Promise<void> {
  const { client } = workload.actor(tableId);
  while (workload.isOpen) {
    await sleep(200);
    const { data } = await client.read<{ data: RoundResponse[] }>(`/rounds?tableId=${tableId}&limit=2`);
    for (const round of data) workload.acknowledged.round(round);
    if (data[0]) workload.latestRoundIds.set(tableId, data[0].id);
  }
}

function chooseTransfer(random: Random): { kind: string; amount?: number; all?: true; reason?: string } {
  if (random.chance(0.03)) return { kind: 'withdrawal', all: true };
  if (random.chance(0.3)) return { kind: 'withdrawal', amount: random.between(1, 100_000) };
  if (random.chance(0.8)) return { kind: 'deposit', amount: random.between(1, 200_000) };
  return { kind: 'adjustment', amount: random.pick([-1, 1]) * random.between(1, 5000), reason: 'Goodwill' };
}

export async function moveMoney(workload: Workload, name: string, bettors: SimulatedBettor[]): Promise<void> {
  const { client, random } = workload.actor(name);
  const accounts = bettors.filter(({ wallet }) => wallet === 'internal');
  while (workload.isOpen) {
    await sleep(random.between(50, 300));
    const accountId = random.pick(accounts).id;
    const terms = { ...chooseTransfer(random), reference: client.newKey() };
    const entry = await client.post<Transfer>(`/accounts/${accountId}/transfers`, terms, terms.reference);
    if (typeof entry !== 'string') workload.acknowledged.transfer({ accountId, ...terms }, entry);
  }
}

function chooseRules(random: Random, { rules }: TablePlan): object {
  // Changing the number of decks finishes the table's active shoes.
  if (random.chance(0.15)) return { decks: random.pick([6, 8]) };
  if (rules.maxWinPerAccount && random.chance(0.2))
    return { maxWinPerAccount: random.between(50_000, 95_000) };
  if (rules.bets && random.chance(0.4)) return { bets: { tie: { pays: random.pick([7, 7.5, 8, 9]) } } };
  const banker = random.chance(0.3)
    ? { commissionPercent: null, variant: random.pick(['half-on-six', 'push-on-three-card-seven']) }
    : { commissionPercent: random.pick([4, 4.5, 5]), variant: null };
  return { bets: { banker } };
}

export async function changeRules(workload: Workload): Promise<void> {
  const { client, random } = workload.actor('manager');
  while (workload.isOpen) {
    await sleep(random.between(500, 2000));
    const table = random.pick(TABLES);
    const change = { rules: chooseRules(random, table) };
    workload.acknowledged.rules(
      await client.mustSucceed<TableResponse>('PATCH', `/tables/${table.id}`, change),
    );
  }
}
