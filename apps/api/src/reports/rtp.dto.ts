import { BET_TYPES, type BetType } from '#baccarat';
import type { CsvLayout } from '../platform/http/csv.js';
import * as kinds from '../platform/http/kinds.js';
import { Shown } from '../platform/http/shown.js';
import { Total } from './total.js';

export class RtpLine {
  @Shown(kinds.callerId) tableId!: string;
  @Shown(kinds.count) rulesVersion!: number;
  @Shown(kinds.oneOf(BET_TYPES)) type!: BetType;
  @Shown(kinds.currency) currency!: string;
  @Shown(kinds.count, { description: 'The rounds with a bet of this type.' }) rounds!: number;
  @Shown(kinds.count) bets!: number;
  @Total('The stakes, without refunded bets.') turnover!: string;
  @Total('All that went back to accounts, stakes included.') payouts!: string;
  @Shown(kinds.decimal, { description: 'Payouts over turnover.' }) actualRtp!: number;
  @Shown(kinds.decimal, { description: "From the rules' exact odds." }) theoreticalRtp!: number;
  @Shown(kinds.decimal, { description: 'The same, less what these stakes lose to rounding down.' })
  expectedRtp!: number;
  @Shown(kinds.decimal, { description: 'Of the 99% band around `expectedRtp`.' }) bandLow!: number;
  @Shown(kinds.decimal) bandHigh!: number;
  @Shown(kinds.flag, {
    description: 'The return is outside the band or, in too small a sample, impossible or wildly off.',
  })
  flagged!: boolean;
  @Shown(kinds.flag, { description: 'The band is only a rough guide.' }) sampleTooSmall!: boolean;
}

export class RtpReport {
  @Shown([RtpLine]) data!: RtpLine[];
}

export const RTP_CSV: CsvLayout<RtpLine> = {
  name: 'rtp',
  header:
    'tableId,rulesVersion,type,currency,rounds,bets,turnover,payouts,actualRtp,theoreticalRtp,expectedRtp,bandLow,bandHigh,flagged,sampleTooSmall',
};
