import type { CsvLayout } from '../platform/http/csv.js';
import * as kinds from '../platform/http/kinds.js';
import { Shown } from '../platform/http/shown.js';
import { Total } from './total.js';

export class RevenueLine {
  @Shown({ schema: { type: 'string', format: 'date' } }, { description: 'On which the bets were settled.' })
  day!: string;
  @Shown(kinds.callerId) tableId!: string;
  @Shown(kinds.currency) currency!: string;
  @Shown(kinds.count) bets!: number;
  @Total('Refunded bets included.') stakes!: string;
  @Total('Of wins and pushes, stakes included.') payouts!: string;
  @Total('Of cancelled bets and void rounds.') refunds!: string;
  @Total('Kept out of the payouts already.') commission!: string;
  @Total('Stakes less payouts and refunds.') grossGamingRevenue!: string;
}

export class RevenueReport {
  @Shown([RevenueLine]) data!: RevenueLine[];
}

export const REVENUE_CSV: CsvLayout<RevenueLine> = {
  name: 'revenue',
  header: 'day,tableId,currency,bets,stakes,payouts,refunds,commission,grossGamingRevenue',
};
