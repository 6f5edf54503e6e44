import { isDeepStrictEqual } from 'node:util';
import type { Findings } from '../support/findings.js';
import type { BetResponse, RoundResponse } from './acknowledgements.js';
import type { Rows } from './rows.js';

type RoundWithBets = RoundResponse & { bets: BetResponse[] };

export interface SeatResponse {
  round: RoundWithBets | null;
  lastRound: RoundWithBets | null;
  balance: number | null;
  [field: string]: unknown;
}

/** What one copy of a seat showed after each event that changed its last round or its balance. */
export interface SeatHistory {
  accountId: string;
  tableId: string;
  states: {
    lastRoundId: string | null;
    settledBetIds: string[];
    balance: number | null;
    /** No round that finished at this time or later can have been archived yet. */
    latestCutMs: number;
  }[];
}

/**
 * Once the service is at rest, a copy that only events have changed must equal a fresh read. But a last round is null
 * while it is archived, and archiving sends no event. So a round from before a cut may be missing on either side.
 */
export function compareSeats(
  name: string,
  copy: SeatResponse,
  fresh: SeatResponse,
  latestCutMs: number,
  findings: Findings,
): void {
  const [shown, other] = [copy.lastRound, fresh.lastRound].filter((round) => round !== null);
  const wasArchived = !other && Date.parse(shown?.finishedAt ?? '') < latestCutMs;
  for (const field of new Set([...Object.keys(copy), ...Object.keys(fresh)])) {
    if (field === 'serverTime' || isDeepStrictEqual(copy[field], fresh[field])) continue;
    if (field === 'lastRound' && wasArchived) continue;
    const values = `copy  ${JSON.stringify(copy[field])}\nfresh ${JSON.stringify(fresh[field])}`;
    findings.add('A seat differs from a fresh read', `${field} of ${name}\n${values}`);
  }
}

function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    groups.set(keyOf(item), group);
    group.push(item);
  }
  return groups;
}

/**
 * A seat's last round must come with all of the account's settlements. An internal balance must be one that the
 * ledger held after that round was paid, and before any later round at the table was.
 */
export function checkSeats(rows: Rows, histories: SeatHistory[], findings: Findings): void {
  const rounds = new Map(rows.rounds.map((round) => [round.id, round]));
  const openedAtMs = (roundId: string | null): number => rounds.get(roundId ?? '')?.openedAt.getTime() ?? 0;
  const internalIds = new Set(
    rows.accounts.filter(({ wallet }) => wallet === 'internal').map(({ id }) => id),
  );

  for (const { accountId, tableId, states } of histories) {
    const isOwn = (row: { accountId: string }): boolean => row.accountId === accountId;
    const betsByRound = groupBy(rows.bets.filter(isOwn), ({ roundId }) => roundId);
    const ledger = rows.ledger.filter(isOwn);
    const entriesByBalance = groupBy(ledger, ({ balanceAfter }) => balanceAfter);
    const payouts = ledger.filter(
      ({ kind, roundId }) => kind === 'payout' && rounds.get(roundId ?? '')?.tableId === tableId,
    );

    // The states are sorted as the payouts are, so one pass finds the first payout after each last round.
    let paidCount = 0;
    const sorted = states.toSorted(
      (one, other) => openedAtMs(one.lastRoundId) - openedAtMs(other.lastRoundId),
    );
    for (const { lastRoundId, settledBetIds, balance, latestCutMs } of sorted) {
      const subject = `${accountId} at ${tableId}, after round ${String(lastRoundId)}`;
      const storedIds = (betsByRound.get(lastRoundId ?? '') ?? []).map(({ id }) => id);
      findings.compare(
        "A seat's result lacks the account's settlements",
        subject,
        settledBetIds.toSorted().join(),
        storedIds.sort().join(),
      );
      if (!internalIds.has(accountId)) continue;

      const isShown = (payout?: { roundId: string | null }): boolean =>
        payout !== undefined && openedAtMs(payout.roundId) <= openedAtMs(lastRoundId);
      while (isShown(payouts[paidCount])) paidCount++;
      // A seat shows no last round if that round is archived, and its balance then has the payout.
      const isAfterCut = ({ roundId }: { roundId: string | null }): boolean =>
        Number(rounds.get(roundId ?? '')?.finishedAt) >= latestCutMs;
      const firstUnshown = lastRoundId === null ? payouts.find(isAfterCut) : payouts[paidCount];
      const [earliest, tooLate] = [payouts[paidCount - 1]?.sequence ?? 0, firstUnshown?.sequence ?? Infinity];
      const sequences = (entriesByBalance.get(balance) ?? []).map(({ sequence }) => sequence);
      if (sequences.some((sequence) => sequence >= earliest && sequence < tooLate)) continue;
      const kind = sequences.some((sequence) => sequence >= tooLate)
        ? "A seat's balance gave a result away"
        : "A seat's balance is not one that its result led to";
      findings.add(kind, `${subject}: ${String(balance)}`);
    }
  }
}
