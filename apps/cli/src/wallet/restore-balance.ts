import { setTimeout as sleep } from 'node:timers/promises';
import { type DebitCall, type WalletCall } from '#api/wallet/wallet-protocol';
import { exchange, type ProbeTarget, type Step } from './probe.js';
import { balanceCallOf, closingCredit, newDebit, rollbackOf } from './test-round.js';

const ATTEMPTS = 3;
const PAUSE_MS = 100;

export function readBalance(target: ProbeTarget): Promise<Step> {
  return sendWithRetries(target, balanceCallOf(target.account));
}

/** Undoes what `steps` did. Returns the account's final balance, or null if the wallet does not report it. */
export async function restoreBalance(
  target: ProbeTarget,
  steps: Step[],
  wanted: number,
): Promise<number | null> {
  await finishRounds(target, steps);

  const { answer: found } = await readBalance(target);
  if (found.outcome !== 'confirmed') return null;
  const shortfall = wanted - found.balance;
  // A difference larger than these calls and their rollbacks could cause came from elsewhere, so it is left alone.
  const maxMovement =
    2 * steps.reduce((sum, { call }) => sum + (call.type === 'balance' ? 0 : call.amount), 0);
  if (shortfall === 0 || Math.abs(shortfall) > maxMovement) return found.balance;

  await adjustBalance(target, shortfall);
  const { answer: corrected } = await readBalance(target);
  return corrected.outcome === 'confirmed' ? corrected.balance : null;
}

/** Closes each debit as the service would: with its intended credit or rollback, or else with a new rollback. */
async function finishRounds(target: ProbeTarget, steps: Step[]): Promise<void> {
  const unrefused = steps.filter(mayHaveApplied);
  for (const debit of new Set(unrefused.map(({ call }) => call).filter((call) => call.type === 'debit'))) {
    const closingSteps = steps.filter(({ call }) => closesDebit(call, debit));
    if (closingSteps.some(seemsApplied)) continue;
    await closeDebit(target, debit, closingSteps.find(({ signing }) => signing !== 'forged')?.call);
  }
}

const mayHaveApplied = ({ answer }: Step): boolean => answer.outcome !== 'refused' || answer.mayHaveApplied;

/**
 * This test is looser than a confirmation. If a credit was paid but its reply was malformed, a rollback would pay the
 * round twice.
 */
const seemsApplied = ({ reply, answer }: Step): boolean =>
  reply.status !== null && reply.status < 300 && answer.outcome !== 'refused';

function closesDebit(call: WalletCall, { transactionId }: DebitCall): boolean {
  if (call.type === 'credit') return call.roundClosed && call.debitIds.includes(transactionId);
  return call.type === 'rollback' && call.debitId === transactionId;
}

async function closeDebit(target: ProbeTarget, debit: DebitCall, closingCall?: WalletCall): Promise<void> {
  if (closingCall && seemsApplied(await sendWithRetries(target, closingCall))) return;
  if (closingCall?.type !== 'rollback') await sendWithRetries(target, rollbackOf(debit));
}

/** Plays a whole round that wins or loses `change`, because a wallet may reject a credit that has no debit. */
async function adjustBalance(target: ProbeTarget, change: number): Promise<void> {
  // The credit is never 0, in case a credit of 0 is what the wallet handles wrongly.
  const debit = newDebit(target.account, Math.max(1, 1 - change));
  const step = await exchange(target, debit);
  if (seemsApplied(step)) await closeDebit(target, debit, closingCredit(debit, debit.amount + change));
  else if (mayHaveApplied(step)) await closeDebit(target, debit);
}

async function sendWithRetries(target: ProbeTarget, call: WalletCall): Promise<Step> {
  for (let attempt = 1; ; attempt++) {
    const step = await exchange(target, call);
    if (step.answer.outcome !== 'unknown' || attempt === ATTEMPTS) return step;
    await sleep(PAUSE_MS);
  }
}
