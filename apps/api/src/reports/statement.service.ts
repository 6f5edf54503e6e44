import { Injectable } from '@nestjs/common';
import type { LedgerKind } from '#casino';
import type { ReadSlot } from '../auth/read-queue.js';
import type { Reader } from '../auth/reader.js';
import { type ReportFilter, reportFilterOf } from './report-filter.js';
import type { GamingPeriodQuery } from './report-query.dto.js';
import { reportStartOf } from './report-start.dto.js';
import type { Statement } from './statement.dto.js';

/**
 * The ledger is summed in slices, so that no query is long and an account's reads can be delayed between
 * them.
 */
const SLICE_ROWS = 2000;

// The limit is a subquery to hide it from the planner, which then uses the index however few entries it
// expects.
const SLICE = `
  SELECT kind, id >= $3::uuid AS "isLater", count(*)::integer AS entries, max(id::text COLLATE "C") AS "lastId",
    coalesce(sum(amount) FILTER (WHERE sequence <= $4), 0)::text AS amount
  FROM (
    SELECT id, kind, amount, sequence FROM ledger_entry WHERE "accountId" = $1 AND id > $2::uuid
    ORDER BY id LIMIT (SELECT ${SLICE_ROWS})
  ) slice GROUP BY 1, 2 ORDER BY "lastId" DESC`;

interface Sum {
  kind: LedgerKind;
  isLater: boolean;
  entries: number;
  lastId: string;
  amount: string;
}

@Injectable()
export class StatementService {
  get(reader: Reader, id: string, query: GamingPeriodQuery, readSlot?: ReadSlot): Promise<Statement> {
    return reader.atCut(async (cut) => ({
      ...(await this.sum(reader, id, reportFilterOf(query, cut), readSlot)),
      ...reportStartOf(query, cut),
    }));
  }

  /**
   * Computes the balances backwards from the account's present one. A ledger entry's `balanceAfter` is not used, since
   * it can include later entries if the clock was set back. Entries that are written meanwhile are left out by their
   * sequence number, so the slices need no shared snapshot.
   */
  private async sum(
    reader: Reader,
    id: string,
    filter: ReportFilter,
    readSlot?: ReadSlot,
  ): Promise<Statement> {
    const { currency, balance, ledgerSequence } = await reader.get('account', { id });
    const totals = {
      deposit: 0n,
      withdrawal: 0n,
      adjustment: 0n,
      stake: 0n,
      payout: 0n,
      refund: 0n,
      later: 0n,
    };
    for (let afterId: string | undefined = filter.fromId; afterId;) {
      await readSlot?.throttle();
      const sums: Sum[] = await reader.sql(SLICE, id, afterId, filter.toId, ledgerSequence);
      for (const { kind, isLater, amount } of sums) totals[isLater ? 'later' : kind] += BigInt(amount);
      const isFull = sums.reduce((count, { entries }) => count + entries, 0) === SLICE_ROWS;
      afterId = isFull ? sums[0]?.lastId : undefined;
    }

    const balanceBefore = (...amounts: bigint[]): string | null =>
      balance === null ? null : String(amounts.reduce((left, amount) => left - amount, BigInt(balance)));
    return {
      currency,
      openingBalance: balanceBefore(...Object.values(totals)),
      deposits: String(totals.deposit),
      withdrawals: String(-totals.withdrawal),
      adjustments: String(totals.adjustment),
      stakes: String(-totals.stake),
      payouts: String(totals.payout),
      refunds: String(totals.refund),
      closingBalance: balanceBefore(totals.later),
    };
  }
}
