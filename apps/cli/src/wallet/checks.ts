import { randomUUID } from 'node:crypto';
import type { DebitCall } from '#api/wallet/wallet-protocol';
import type { Probe, ProbeTarget } from './probe.js';
import { closingCredit, creditOf, refundsOf, rollbackOf, withBets } from './test-round.js';

/** A check receives a new debit that has not been sent. Any round that the check leaves open is closed afterwards. */
type WalletCheck = (probe: Probe, debit: DebitCall) => Promise<void>;

const CHECKS: Record<string, WalletCheck> = {
  'a debit and its credit move the balance': async (probe, debit) => {
    await probe.expectApplied(debit, -debit.amount);
    await probe.expectApplied(closingCredit(debit, 2 * debit.amount), 2 * debit.amount);
  },

  'a wrong signature is turned away': async (probe, debit) => {
    await probe.expectRejected(probe.balanceCall, 'forged');
    await probe.expectRejected(debit, 'forged');
    // The stake is real, so that the signature is the only thing wrong with the calls that return it.
    await probe.expectApplied(debit, -debit.amount);
    await probe.expectRejected(closingCredit(debit, debit.amount), 'forged');
    await probe.expectRejected(rollbackOf(debit), 'forged');
  },

  'a repeated debit is taken once': async (probe, debit) => {
    await probe.expectApplied(debit, -debit.amount);
    await probe.expectApplied(debit, 0);
  },

  'a repeated credit is paid once': async (probe, debit) => {
    const credit = closingCredit(debit, debit.amount);
    await probe.expectApplied(debit, -debit.amount);
    await probe.expectApplied(credit, credit.amount);
    await probe.expectApplied(credit, 0);
  },

  'a repeated rollback is paid once': async (probe, debit) => {
    const rollback = rollbackOf(debit);
    await probe.expectApplied(debit, -debit.amount);
    await probe.expectApplied(rollback, debit.amount);
    await probe.expectApplied(rollback, 0);
  },

  'a debit and a credit sent in parallel count once': async (probe, debit) => {
    await probe.expectAppliedOnceInParallel(debit, -debit.amount);
    await probe.expectAppliedOnceInParallel(closingCredit(debit, debit.amount), debit.amount);
  },

  'a rollback sent in parallel counts once': async (probe, debit) => {
    await probe.expectApplied(debit, -debit.amount);
    await probe.expectAppliedOnceInParallel(rollbackOf(debit), debit.amount);
  },

  'a rollback before its debit pays nothing and blocks the debit': async (probe, debit) => {
    await probe.expectApplied(rollbackOf(debit), 0);
    await probe.expectRejected(debit);
  },

  'the rollback of a refused debit pays nothing': async (probe, debit) => {
    const tooLarge = withBets(debit, probe.balance + 1);
    await probe.expectRejected(tooLarge);
    await probe.expectApplied(rollbackOf(tooLarge), 0);
  },

  'a credit of 0 is taken': async (probe, debit) => {
    await probe.expectApplied(debit, -debit.amount);
    await probe.expectApplied(closingCredit(debit, 0), 0);
  },

  'a cancel and a void each refund their own bet': async (probe, single) => {
    const debit = withBets(single, single.amount, ['player', 'banker']);
    const refunds = refundsOf(debit);
    await probe.expectApplied(debit, -debit.amount);
    await probe.expectApplied(creditOf(debit, 'cancel', refunds.slice(0, 1)), single.amount);
    await probe.expectApplied(creditOf(debit, 'void', refunds.slice(1)), single.amount);
  },

  'a round whose bets were all cancelled is closed by a credit without bets': async (probe, debit) => {
    await probe.expectApplied(debit, -debit.amount);
    await probe.expectApplied(creditOf(debit, 'cancel', refundsOf(debit)), debit.amount);
    await probe.expectApplied(creditOf(debit, 'settled', []), 0);
  },

  'a debit above the balance is refused': async (probe, debit) => {
    await probe.expectRefused(withBets(debit, probe.balance + 1), 'insufficient-funds');
  },
};

const eitherSignature: WalletCheck = async (probe, debit) => {
  await probe.expectApplied(debit, -debit.amount, 'swapped');
  await probe.expectApplied(closingCredit(debit, debit.amount), debit.amount, 'swapped');
};

const unknownToken: WalletCheck = (probe, debit) =>
  probe.expectRefused({ ...debit, walletToken: randomUUID() }, 'session-expired');

/** The checks of two secrets and of wallet tokens run only if the user supplied those. */
export function checksFor({ secret, account }: ProbeTarget): [name: string, check: WalletCheck][] {
  const checks = Object.entries(CHECKS);
  if (secret.includes(',')) checks.push(['two signatures are taken in either order', eitherSignature]);
  if (account.walletToken) checks.push(['a debit with an unknown walletToken is refused', unknownToken]);
  return checks;
}
