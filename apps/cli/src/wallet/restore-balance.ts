import { setTimeout as sleep } from 'node:timers/promises';
import { type DebitCall, type WalletCall } from '#api/wallet/wallet-protocol';
import { exchange, type ProbeTarget, type Step } from './probe.js';
import { balanceCallOf, closingCredit, newDebit, rollbackOf } from './test-round.js';

const ATTEMPTS = 3;
const PAUSE_MS = 100;

export function readBalance(target: ProbeTarget): Promise<Step> {
  return insist(target, balanceCallOf(target.account));
}

/** Undoes what `steps` did. Returns the balance that the account ends with, or null if the wallet does not say. */
export async function restoreBalance(
  target: ProbeTarget,
  steps: Step[],
  wanted: number,
): Promise<number | null> {
  await finishRounds(target, steps);

  const { answer: found } = await readBalance(target);
  if (found.outcome !== 'confirmed') return null;
  const shortfall = wanted - found.balance;
  // More than the calls could have moved, with their rollbacks, is someone else's doing and not ours to undo.
  const reach = 2 * steps.reduce((sum, { call }) => sum + (call.type === 'balance' ? 0 : call.amount), 0);
  if (shortfall === 0 || Math.abs(shortfall) > reach) return found.balance;

  await correct(target, shortfall);
  const { answer: corrected } = await readBalance(target);
  return corrected.outcome === 'confirmed' ? corrected.balance : null;
}

/** Ends each debit as the service would: with the credit or rollback meant for it, or else with a new rollback. */
async function finishRounds(target: ProbeTarget, steps: Step[]): Promise<void> {
  const unrefused = steps.filter(mayHaveApplied);
  for (const debit of new Set(unrefused.map(({ call }) => call).filter((call) => call.type === 'debit'))) {
    const endings = steps.filter(({ call }) => ends(call, debit));
    if (endings.some(seemsTaken)) continue;
    await end(target, debit, endings.find(({ signing }) => signing !== 'forged')?.call);
  }
}

const mayHaveApplied = ({ answer }: Step): boolean => answer.outcome !== 'refused' || answer.mayHaveApplied;

/** Looser than a confirmation: rolling back a round whose credit was paid in the wrong words would pay it twice. */
const seemsTaken = ({ reply, answer }: Step): boolean =>
  reply.status !== null && reply.status < 300 && answer.outcome !== 'refused';

function ends(call: WalletCall, { transactionId }: DebitCall): boolean {
  if (call.type === 'credit') return call.debitIds.includes(transactionId);
  return call.type === 'rollback' && call.debitId === transactionId;
}

async function end(target: ProbeTarget, debit: DebitCall, ending?: WalletCall): Promise<void> {
  if (ending && seemsTaken(await insist(target, ending))) return;
  if (ending?.type !== 'rollback') await insist(target, rollbackOf(debit));
}

/** Plays a whole round that wins or loses `change`, since a wallet may turn away a credit that has no debit. */
async function correct(target: ProbeTarget, change: number): Promise<void> {
  // The credit is never 0, in case that is the very thing the wallet gets wrong.
  const debit = newDebit(target.account, Math.max(1, 1 - change));
  const step = await exchange(target, debit);
  if (seemsTaken(step)) await end(target, debit, closingCredit(debit, debit.amount + change));
  else if (mayHaveApplied(step)) await end(target, debit);
}

async function insist(target: ProbeTarget, call: WalletCall): Promise<Step> {
  for (let attempt = 1; ; attempt++) {
    const step = await exchange(target, call);
    if (step.answer.outcome !== 'unknown' || attempt === ATTEMPTS) return step;
    await sleep(PAUSE_MS);
  }
}
