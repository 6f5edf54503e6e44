import { ApiProperty } from '@nestjs/swagger';
import { BET_TYPES, type BetType } from '#baccarat';
import type { CsvLayout } from '../http/csv.js';
import { CHOSEN_ID, COUNT, CURRENCY, DECIMAL, FLAG } from '../http/schemas.js';
import { Total } from './total.decorator.js';

export class RtpLine {
  @ApiProperty(CHOSEN_ID) tableId!: string;
  @ApiProperty(COUNT) rulesVersion!: number;
  @ApiProperty({ enum: BET_TYPES }) type!: BetType;
  @ApiProperty(CURRENCY) currency!: string;
  @ApiProperty({ ...COUNT, description: 'The rounds with a bet of this type.' }) rounds!: number;
  @ApiProperty(COUNT) bets!: number;
  @Total('The stakes, without refunded bets.') turnover!: string;
  @Total('All that went back to accounts, stakes included.') payouts!: string;
  @ApiProperty({ ...DECIMAL, description: 'Payouts divided by turnover.' }) actualRtp!: number;
  @ApiProperty({ ...DECIMAL, description: "The return that follows from the rules' exact odds." })
  theoreticalRtp!: number;
  @ApiProperty({
    ...DECIMAL,
    description: 'The theoretical return, less what these stakes lose when winnings are rounded down.',
  })
  expectedRtp!: number;
  @ApiProperty({ ...DECIMAL, description: 'The lower end of the 99% band around `expectedRtp`.' })
  bandLow!: number;
  @ApiProperty(DECIMAL) bandHigh!: number;
  @ApiProperty({
    ...FLAG,
    description: 'The return is outside the band or, in too small a sample, impossible or wildly off.',
  })
  flagged!: boolean;
  @ApiProperty({ ...FLAG, description: 'If this is true, the band is only a rough guide.' })
  sampleTooSmall!: boolean;
}

export class RtpReport {
  @ApiProperty({ type: [RtpLine] }) data!: RtpLine[];
}

export const RTP_CSV: CsvLayout<RtpLine> = {
  name: 'rtp',
  header:
    'tableId,rulesVersion,type,currency,rounds,bets,turnover,payouts,actualRtp,theoreticalRtp,expectedRtp,bandLow,bandHigh,flagged,sampleTooSmall',
};
