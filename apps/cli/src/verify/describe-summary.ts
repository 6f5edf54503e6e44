import {
  ABANDONED,
  describeAbandoned,
  describeUnseenShoes,
  type Failure,
  type ListedRecord,
  quoted,
  type Recovery,
  type Summary,
  type Totals,
  type VoidBeaconRound,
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

/** Returns the summary as a text report for people to read. */
export function describeSummary(summary: Summary): string {
  const { ok, kind, failures, totals, recoveries, checked, notChecked } = summary;
  const setAside = `SET ASIDE: rows of the journal (${String(summary.setAsideRows)}) that the service does not sign. They are not in the log, and were not played.`;
  const warnings = [
    ...section(ABANDONED, summary.abandonedShoes.map(describeAbandoned)),
    ...(summary.setAsideRows ? [setAside] : []),
  ];
  if (!ok) {
    const signed = summary.isSigned ? ['The records themselves are as they were signed.'] : [];
    return [
      `FAILED: the ${kind} does not verify.`,
      ...failures.map(describeFailure),
      ...signed,
      ...warnings,
    ].join('\n\n');
  }
  return [
    `OK: the ${kind} verifies.`,
    ...warnings,
    describeScope(summary),
    ...(totals.length > 0 ? [describeTotals(totals)] : []),
    ...section('Recoveries from a restore or a failover', recoveries.map(describeRecovery)),
    ...section('Changes of the master key', summary.rotations.map(describeRotation)),
    ...section(
      'Starts of the service with another build or other settings',
      summary.starts.map(describeStart),
    ),
    ...section('Void beacon rounds', summary.voidBeaconRounds.map(describeVoid)),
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
    ...(counts.roundsOnUnseenShoes > 0 && {
      'Weaker proof': describeUnseenShoes(counts.roundsOnUnseenShoes),
    }),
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
    ? 'the house declares that nothing was lost'
    : `whatever followed the first ${previousSize} records of ${quoted(previousOrigin)} may be lost`;
  return `Record ${index}, at ${at}: ${loss}.${reason === null ? '' : ` Reason: ${quoted(reason)}`}`;
}

const describeRotation = ({
  index,
  at,
  previousVerifierKey,
  verifierKey,
  reason,
}: ListedRecord<'master-key-rotated'>): string =>
  `Record ${index}, at ${at}: from ${quoted(previousVerifierKey)} to ${quoted(verifierKey)}. Reason: ${quoted(reason)}`;

const describeStart = ({ index, at, serviceVersion, buildDigest }: ListedRecord<'service-started'>): string =>
  `Record ${index}, at ${at}: version ${quoted(serviceVersion)}, build ${buildDigest}.`;

function describeVoid({ index, at, roundId, beacon, wouldHaveCome, reason }: VoidBeaconRound): string {
  const deal = wouldHaveCome
    ? `would have dealt ${wouldHaveCome.cards.join(' ')}, winner ${wouldHaveCome.winner}`
    : `was to be dealt from beacon ${beacon.round}, which its record lacks`;
  return `Record ${index}, at ${at}: round ${roundId} ${deal}. Reason: ${quoted(reason)}`;
}
