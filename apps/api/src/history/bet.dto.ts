import { BET_TYPES, type BetType } from '#baccarat';
import type { BetRow, SettlementRow } from '#casino';
import type { CsvLayout } from '../platform/http/csv.js';
import { Optional } from '../platform/http/input.js';
import * as kinds from '../platform/http/kinds.js';
import { Shown } from '../platform/http/shown.js';
import { Settlement, toSettlement, WagerQuery } from './settlement.dto.js';

const BET_STATUSES = ['open', 'settled', 'refunded'] as const;

export class Bet {
  @Shown(kinds.uuid) id!: string;
  @Shown(kinds.callerId) tableId!: string;
  @Shown(kinds.uuid) roundId!: string;
  @Shown(kinds.callerId) accountId!: string;
  @Shown(kinds.oneOf(BET_TYPES), { example: 'banker' }) type!: BetType;
  @Shown(kinds.money, { example: 1000 }) amount!: number;
  @Shown(kinds.currency, { example: 'EUR' }) currency!: string;
  @Shown(kinds.oneOf(BET_STATUSES)) status!: (typeof BET_STATUSES)[number];
  @Shown(kinds.instant) placedAt!: string;
  @Shown(Settlement, { nullable: true }) settlement!: Settlement | null;
}

export function toBet(row: BetRow, settled: SettlementRow | null = null): Bet {
  const { id, tableId, roundId, accountId, type, amount, currency, placedAt } = row;
  const status = !settled ? 'open' : settled.outcome === 'refund' ? 'refunded' : 'settled';
  const settlement = settled && toSettlement(settled, row);
  return { id, tableId, roundId, accountId, type, amount, currency, status, placedAt, settlement };
}

export class BetQuery extends WagerQuery {
  @Optional(kinds.oneOf(BET_STATUSES)) status?: Bet['status'];
}

export const BET_CSV: CsvLayout<Bet> = {
  name: 'bets',
  header:
    'id,tableId,roundId,accountId,type,amount,currency,status,placedAt,outcome,refundCause,payout,commission,settledAt',
  flatten: ({ settlement, ...bet }) => Object.assign({}, settlement, bet),
};
