import { setTimeout as sleep } from 'node:timers/promises';
import { type DebitCall, readReply, type WalletAnswer, type WalletCall } from '#api/wallet/wallet-protocol';
import type { ProbeTarget, Step } from './probe.js';
import { closingCredit, newDebit, rollbackOf } from './test-round.js';

const ATTEMPTS = 3;
const PAUSE_MS = 100;

export function readBalance(target: ProbeTarget): Promise<WalletAnswer> {
  const { accountId, currency } = target.account;
  return insist(target, { type: 'balance', accountId, currency });
}

/** Undoes what `steps` did. Gives the balance that the account ends with, or null if the wallet does not say. */
export async function restoreBalance(
  target: ProbeTarget,
  steps: Step[],
  wanted: number,
): Promise<number | null> {
  await finishRounds(target, steps);

  const found = await readBalance(target);
  if (found.outcome !== 'confirmed') return null;
  const shortfall = wanted - found.balance;
  // More than the calls could have moved, with their rollbacks, is someone else's doing and not ours to undo.
  const reach = 2 * steps.reduce((sum, { call }) => sum + (call.type === 'balance' ? 0 : call.amount), 0);
  if (shortfall === 0 || Math.abs(shortfall) > reach) return found.balance;

  await correct(target, shortfall);
  const corrected = await readBalance(target);
  return corrected.outcome === 'confirmed' ? corrected.balance : null;
}

/** Ends each debit as the service would: with the credit or rollback meant for it, or else with a new rollback. */
async function finishRounds(target: ProbeTarget, steps: Step[]): Promise<void> {
  const unrefused = steps.filter(({ reply }) => readReply(reply).outcome !== 'refused');
  for (const debit of new Set(unrefused.map(({ call }) => call).filter((call) => call.type === 'debit'))) {
    const endings = steps.filter(({ call }) => ends(call, debit));
    if (endings.some(({ reply }) => reply.status === 200)) continue;
    await end(target, debit, endings.find(({ isForged }) => !isForged)?.call);
  }
}

function ends(call: WalletCall, { transactionId }: DebitCall): boolean {
  if (call.type === 'credit') return call.debitIds.includes(transactionId);
  return call.type === 'rollback' && call.debitId === transactionId;
}

async function end(target: ProbeTarget, debit: DebitCall, ending?: WalletCall): Promise<void> {
  if (ending && (await insist(target, ending)).outcome === 'confirmed') return;
  if (ending?.type !== 'rollback') await insist(target, rollbackOf(debit));
}

/** Plays a whole round that wins or loses `change`, since a wallet may turn away a credit that has no debit. */
async function correct(target: ProbeTarget, change: number): Promise<void> {
  // The credit is never 0, in case that is the very thing the wallet gets wrong.
  const debit = newDebit(target.account, Math.max(1, 1 - change));
  const { outcome } = await target.client.send(debit);
  if (outcome === 'confirmed') await end(target, debit, closingCredit(debit, debit.amount + change));
  else if (outcome === 'unknown') await end(target, debit);
}

async function insist({ client }: ProbeTarget, call: WalletCall): Promise<WalletAnswer> {
  for (let attempt = 1; ; attempt++) {
    const answer = await client.send(call);
    if (answer.outcome !== 'unknown' || attempt === ATTEMPTS) return answer;
    await sleep(PAUSE_MS);
  }
}
