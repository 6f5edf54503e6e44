import { WINNERS } from '#baccarat';
import { type BetRow, OUTCOMES, REFUND_CAUSES, type SettlementRow } from '#casino';
import type { CsvLayout } from '../platform/http/csv.js';
import { HistoryQuery } from '../platform/http/history-query.js';
import { Optional } from '../platform/http/input.js';
import * as kinds from '../platform/http/kinds.js';
import { Shown } from '../platform/http/shown.js';

export class Settlement {
  @Shown(kinds.uuid) id!: string;
  @Shown(kinds.uuid) betId!: string;
  @Shown(kinds.callerId) tableId!: string;
  @Shown(kinds.uuid) roundId!: string;
  @Shown(kinds.callerId) accountId!: string;
  @Shown(kinds.oneOf(OUTCOMES)) outcome!: SettlementRow['outcome'];
  @Shown(kinds.oneOf(REFUND_CAUSES), { nullable: true }) refundCause!: SettlementRow['refundCause'];
  @Shown(kinds.money, { example: 1000 }) stake!: number;
  @Shown(kinds.money, {
    example: 1950,
    description: 'All that goes back to the account, the stake included.',
  })
  payout!: number;

  @Shown(kinds.money, { example: 50, description: 'Already taken off the payout.' }) commission!: number;
  @Shown(kinds.currency, { example: 'EUR' }) currency!: string;
  @Shown(kinds.instant) settledAt!: string;
}

export function toSettlement(row: SettlementRow, { roundId, amount: stake, currency }: BetRow): Settlement {
  const { id, betId, tableId, accountId, outcome, refundCause, payout, commission, settledAt } = row;
  return {
    id,
    betId,
    tableId,
    roundId,
    accountId,
    outcome,
    refundCause,
    stake,
    payout,
    commission,
    currency,
    settledAt,
  };
}

/** The filters of both bets and settlements. */
export class WagerQuery extends HistoryQuery {
  @Optional(kinds.uuid) shoeId?: string;
  @Optional(kinds.uuid) roundId?: string;
  @Optional(kinds.betType) type?: string;
  @Optional(kinds.oneOf(WINNERS), { description: 'Of the round.' }) winner?: string;
}

export const SETTLEMENT_CSV: CsvLayout<Settlement> = {
  name: 'settlements',
  header: 'id,betId,tableId,roundId,accountId,outcome,refundCause,stake,payout,commission,currency,settledAt',
};
