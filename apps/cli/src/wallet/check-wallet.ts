import { checksFor } from './checks.js';
import { describeQuirks } from './quirks.js';
import { ProtocolViolation, PARALLEL_COPIES, Probe, type ProbeTarget, type Step } from './probe.js';
import { readBalance, restoreBalance } from './restore-balance.js';
import { newDebit } from './test-round.js';

// With a lower balance, a wallet that applies every parallel copy could run out of money, which would hide its fault.
const STAKES_NEEDED = PARALLEL_COPIES + 2;

export interface CheckOptions {
  stake: number;
  /** Aborting stops the run after the current check, once the balance is restored. */
  signal: AbortSignal;
  print: (line: string) => void;
}

export type WalletVerdict = 'passed' | 'faulty' | 'incomplete';

/** Runs each check from the same balance. It throws if it cannot begin. */
export async function checkWallet(
  target: ProbeTarget,
  { stake, signal, print }: CheckOptions,
): Promise<WalletVerdict> {
  const start = await readStartingBalance(target, stake);
  const checks = checksFor(target);
  const steps: Step[] = [];
  let balance: number | null = start;
  let passed = 0;
  let failed = 0;

  for (const [name, check] of checks) {
    // If the balance could not be restored, further checks would only add to the damage.
    if (signal.aborted || balance !== start) break;
    const probe = new Probe(target, start);
    try {
      await check(probe, newDebit(target.account, stake));
      passed++;
      print(`pass  ${name}`);
    } catch (error) {
      if (!(error instanceof ProtocolViolation)) throw error;
      failed++;
      print(describeViolation(name, error));
    } finally {
      steps.push(...probe.steps);
      balance = await restoreBalance(target, probe.steps, start);
    }
  }

  for (const note of describeQuirks(steps)) print(note);
  const skipped = checks.length - passed - failed;
  print(`\n${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} not run` : ''}.`);
  if (balance === start) print(`The balance is ${start}, as it was found.`);
  else
    print(
      `THE BALANCE COULD NOT BE PUT BACK. It was ${start} and is now ${balance ?? 'unknown'}: correct it in the wallet.`,
    );
  if (failed > 0) return 'faulty';
  return skipped > 0 || balance !== start ? 'incomplete' : 'passed';
}

async function readStartingBalance(target: ProbeTarget, stake: number): Promise<number> {
  const step = await readBalance(target);
  const { answer } = step;
  if (answer.outcome !== 'confirmed') {
    const advice =
      'Could not read the balance, so no money was moved. Check the URL, the secret and the account.';
    // No response to the very first call suggests a wrong address, not a quirk of the wallet.
    const notes = step.reply.status === null ? [] : describeQuirks([step]);
    throw new Error([advice, answer.error, ...notes].join('\n'));
  }
  const needed = STAKES_NEEDED * stake;
  if (answer.balance < needed)
    throw new Error(
      `The account holds ${answer.balance} and the checks need ${needed}, so no money was moved. Fund it, or lower --stake.`,
    );
  return answer.balance;
}

function describeViolation(name: string, { sent, expected, received }: ProtocolViolation): string {
  return [
    `FAIL  ${name}`,
    ...sent.map((line) => `      sent:     ${line}`),
    `      expected: ${expected}`,
    `      came:     ${received}`,
  ].join('\n');
}
