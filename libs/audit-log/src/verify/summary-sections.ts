// The command and the audit page both build their reports from these parts, so that they say the same.
import { printable, quoted } from '../errors.js';
import { describeUnseenShoes } from './summary-text.js';
import type { ArchiveEvent, Failure, ListedRecord, Recovery, Summary, VoidBeaconRound } from './summary.js';

export const SUMMARY_TOTALS = [
  'deposits',
  'withdrawals',
  'adjustments',
  'stakes',
  'payouts',
  'refunds',
  'commission',
] as const;

export const RECORDS_ARE_AS_SIGNED = 'The records themselves are as they were signed.';

export function describeFailure({ index, roundId, message, file = '' }: Failure): string {
  const place = [index === null ? '' : `Record ${index}`, roundId === null ? '' : `round ${roundId}`];
  return [printable(file), place.filter(Boolean).join(', '), message].filter(Boolean).join(': ');
}

/** Returns what the summary covers, as labels and values. */
export function factsOfSummary(
  { origin, checkpoint, period, receipt, counts }: Summary,
  formatTime: (time: string) => string = (time) => time,
): Record<string, string> {
  const [from, to, firstLoggedAt, lastLoggedAt] = [
    period.from,
    period.to,
    period.firstLoggedAt,
    period.lastLoggedAt,
  ].map((time) => time && formatTime(time));
  const about: Record<string, string> = receipt
    ? {
        Round: receipt.roundId,
        Account: receipt.accountId ?? 'all',
        Result: receipt.cards ? `${receipt.cards.join(' ')}, winner ${String(receipt.winner)}` : 'void',
      }
    : { Period: `from ${from ?? 'the start of the log'} to ${to ?? 'the checkpoint'}` };
  const span = firstLoggedAt && lastLoggedAt ? `, logged ${firstLoggedAt} to ${lastLoggedAt}` : '';
  const shoes = `${counts.shoesPlayedOut} played out, ${counts.shoesFinishedEarly} finished early`;
  return {
    Log: origin,
    Checkpoint: checkpoint
      ? `${checkpoint.size.toLocaleString('en-US')} ${checkpoint.size === 1 ? 'record' : 'records'}, root ${checkpoint.root}`
      : 'none',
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
}

/** Returns the events that an auditor should ask about, by heading. A heading may have none. */
export function eventsOfSummary(summary: Summary): Record<string, string[]> {
  return {
    'Recoveries from a restore or a failover': summary.recoveries.map(describeRecovery),
    'History that was archived or restored': summary.archiveEvents.map(describeArchiveEvent),
    'Changes of the master key': summary.rotations.map(describeRotation),
    'Starts of the service with another build or other settings': summary.starts.map(describeStart),
    'Void beacon rounds': summary.voidBeaconRounds.map(describeVoid),
  };
}

function describeRecovery({ index, at, lossless, previousOrigin, previousSize, reason }: Recovery): string {
  const loss = lossless
    ? 'the house declares that nothing was lost'
    : `whatever followed the first ${previousSize} records of ${quoted(previousOrigin)} may be lost`;
  return `Record ${index}, at ${at}: ${loss}.${reason === null ? '' : ` Reason: ${quoted(reason)}`}`;
}

function describeArchiveEvent({ index, at, type, before, parts, digest }: ArchiveEvent): string {
  const place = `Record ${index}, at ${at}`;
  if (before === null) return `${place}: all history was restored to the database.`;
  const files = `${parts} ${parts === 1 ? 'part' : 'parts'}, digest ${String(digest)}`;
  return type === 'history-archived'
    ? `${place}: history before ${before} was archived (${files}).`
    : `${place}: history from ${before} on was restored to the database. The rest stays archived (${files}).`;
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
