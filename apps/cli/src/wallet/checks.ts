import { randomUUID } from 'node:crypto';
import type { DebitCall } from '#api/wallet/wallet-protocol';
import type { Probe, ProbeTarget } from './probe.js';
import { closingCredit, rollbackOf } from './test-round.js';

/** `debit` is new, and not yet sent. Whatever a check leaves open is finished for it afterwards. */
type Check = (probe: Probe, debit: DebitCall) => Promise<void>;

const CHECKS: Record<string, Check> = {
  'a debit and its credit move the balance': async (probe, debit) => {
    await probe.expectTaken(debit, -debit.amount);
    await probe.expectTaken(closingCredit(debit, 2 * debit.amount), 2 * debit.amount);
  },

  'a wrong signature is turned away': async (probe, debit) => {
    await probe.expectTurnedAway(probe.balanceCall, 'forged');
    await probe.expectTurnedAway(debit, 'forged');
    // The stake is real, so that the signature is the only thing wrong with the calls that return it.
    await probe.expectTaken(debit, -debit.amount);
    await probe.expectTurnedAway(closingCredit(debit, debit.amount), 'forged');
    await probe.expectTurnedAway(rollbackOf(debit), 'forged');
  },

  'a repeated debit is taken once': async (probe, debit) => {
    await probe.expectTaken(debit, -debit.amount);
    await probe.expectTaken(debit, 0);
  },

  'a repeated credit is paid once': async (probe, debit) => {
    const credit = closingCredit(debit, debit.amount);
    await probe.expectTaken(debit, -debit.amount);
    await probe.expectTaken(credit, credit.amount);
    await probe.expectTaken(credit, 0);
  },

  'a repeated rollback is paid once': async (probe, debit) => {
    const rollback = rollbackOf(debit);
    await probe.expectTaken(debit, -debit.amount);
    await probe.expectTaken(rollback, debit.amount);
    await probe.expectTaken(rollback, 0);
  },

  'a debit and a credit sent in parallel count once': async (probe, debit) => {
    await probe.expectTakenOnceInParallel(debit, -debit.amount);
    await probe.expectTakenOnceInParallel(closingCredit(debit, debit.amount), debit.amount);
  },

  'a rollback sent in parallel counts once': async (probe, debit) => {
    await probe.expectTaken(debit, -debit.amount);
    await probe.expectTakenOnceInParallel(rollbackOf(debit), debit.amount);
  },

  'a rollback before its debit pays nothing and blocks the debit': async (probe, debit) => {
    await probe.expectTaken(rollbackOf(debit), 0);
    await probe.expectTurnedAway(debit);
  },

  'the rollback of a refused debit pays nothing': async (probe, debit) => {
    const tooLarge = { ...debit, amount: probe.balance + 1 };
    await probe.expectTurnedAway(tooLarge);
    await probe.expectTaken(rollbackOf(tooLarge), 0);
  },

  'a credit of 0 is taken': async (probe, debit) => {
    await probe.expectTaken(debit, -debit.amount);
    await probe.expectTaken(closingCredit(debit, 0), 0);
  },

  'a debit above the balance is refused': async (probe, debit) => {
    await probe.expectRefused({ ...debit, amount: probe.balance + 1 }, 'insufficient-funds');
  },
};

const eitherSignature: Check = async (probe, debit) => {
  await probe.expectTaken(debit, -debit.amount, 'swapped');
  await probe.expectTaken(closingCredit(debit, debit.amount), debit.amount, 'swapped');
};

const unknownToken: Check = (probe, debit) =>
  probe.expectRefused({ ...debit, walletToken: randomUUID() }, 'session-expired');

/** A wallet is checked on two secrets and on tokens only if it was given them. */
export function checksFor({ secret, account }: ProbeTarget): [name: string, check: Check][] {
  const checks = Object.entries(CHECKS);
  if (secret.includes(',')) checks.push(['two signatures are taken in either order', eitherSignature]);
  if (account.walletToken) checks.push(['a debit with an unknown walletToken is refused', unknownToken]);
  return checks;
}
