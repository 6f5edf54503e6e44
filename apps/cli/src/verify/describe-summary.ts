import {
  ABANDONED,
  describeAbandoned,
  type Failure,
  quoted,
  type Recovery,
  type Summary,
  type Totals,
} from '#audit-log';
import { counted, textTable } from '../lab/text-table.js';

const TOTALS = [
  'deposits',
  'withdrawals',
  'adjustments',
  'stakes',
  'payouts',
  'refunds',
  'commission',
] as const;

const section = (title: string, items: readonly string[]): string[] =>
  items.length === 0 ? [] : [[title, ...items.map((item) => `- ${item}`)].join('\n')];

/** A report that can be filed as it is. */
export function describeSummary(summary: Summary): string {
  const { ok, kind, failures, totals, recoveries, checked, notChecked } = summary;
  const abandoned = section(ABANDONED, summary.abandonedShoes.map(describeAbandoned));
  if (!ok) {
    const signed = summary.isSigned ? ['The records themselves are as they were signed.'] : [];
    return [
      `FAILED: the ${kind} does not verify.`,
      ...failures.map(describeFailure),
      ...signed,
      ...abandoned,
    ].join('\n\n');
  }
  return [
    `OK: the ${kind} verifies.`,
    ...abandoned,
    describeScope(summary),
    ...(totals.length > 0 ? [describeTotals(totals)] : []),
    ...section('Recoveries from a restore or a failover', recoveries.map(describeRecovery)),
    ...section('Checked', checked),
    ...section('Not checked', notChecked),
  ].join('\n\n');
}

function describeFailure({ index, roundId, message }: Failure): string {
  const place = [index === null ? '' : `Record ${index}`, roundId === null ? '' : `round ${roundId}`];
  return [place.filter(Boolean).join(', '), message].filter(Boolean).join(': ');
}

function describeScope({ origin, checkpoint, period, receipt, counts }: Summary): string {
  const { from, to, firstLoggedAt, lastLoggedAt } = period;
  const about = receipt
    ? {
        Round: receipt.roundId,
        Account: receipt.accountId ?? 'all',
        Result: receipt.cards ? `${receipt.cards.join(' ')}, winner ${String(receipt.winner)}` : 'void',
      }
    : { Period: `from ${from ?? 'the start of the log'} to ${to ?? 'the checkpoint'}` };
  const span = firstLoggedAt && lastLoggedAt ? `, logged ${firstLoggedAt} to ${lastLoggedAt}` : '';
  const shoes = `${counts.shoesPlayedOut} played out, ${counts.shoesFinishedEarly} finished early`;
  const rows = {
    Log: origin,
    Checkpoint: checkpoint ? `${counted(checkpoint.size, 'record')}, root ${checkpoint.root}` : 'none',
    ...about,
    Records: `${counts.records}${span}`,
    Rounds: `${counts.settledRounds} settled, ${counts.voidRounds} void`,
    Bets: `${counts.bets} placed, ${counts.settlements} settled or refunded`,
    ...(receipt ? {} : { Shoes: `${counts.shoesStarted} started, ${shoes}` }),
    'Ledger entries': String(counts.ledgerEntries),
  };
  return Object.entries(rows)
    .map(([name, value]) => `${name.padEnd(16)}${value}`)
    .join('\n');
}

function describeTotals(totals: readonly Totals[]): string {
  return textTable([
    ['In minor units', ...totals.map(({ currency }) => currency)],
    ...TOTALS.map((name) => [name, ...totals.map((each) => BigInt(each[name]).toLocaleString('en-US'))]),
  ]);
}

function describeRecovery({ index, at, lossless, previousOrigin, previousSize, reason }: Recovery): string {
  const loss = lossless
    ? 'the operator declared that nothing was lost'
    : `whatever followed the first ${previousSize} records of ${quoted(previousOrigin)} may be lost`;
  return `Record ${index}, at ${at}: ${loss}.${reason === null ? '' : ` Reason: ${quoted(reason)}`}`;
}
