import { ApiProperty, PickType } from '@nestjs/swagger';
import { INSTANT } from '../http/schemas.js';
import { Table } from '../tables/table.dto.js';
import { Round } from './round.dto.js';
import { CurrencyTotals } from './totals.dto.js';

export const BEACON_FAULTS = ['no-relay-set', 'relays-down', 'other-chain', 'clock-behind'] as const;
export type BeaconFault = (typeof BEACON_FAULTS)[number];

export class OpenRound extends PickType(Round, ['id', 'number', 'closesAt']) {
  @ApiProperty({
    ...INSTANT,
    nullable: true,
    description: 'A beacon round cannot be voided from `closesAt` until this time. Null for other rounds.',
  })
  voidableAt!: string | null;

  @ApiProperty({ type: [CurrencyTotals], nullable: true, description: 'Null without the scope `read`.' })
  totals!: CurrencyTotals[] | null;
}

export class LastRound extends PickType(Round, ['id', 'number', 'status', 'result', 'void']) {}

export class TableState extends PickType(Table, [
  'id',
  'name',
  'game',
  'mode',
  'currency',
  'currencyExponent',
  'status',
  'warnings',
]) {
  @ApiProperty({ type: OpenRound, nullable: true }) openRound!: OpenRound | null;
  @ApiProperty({ type: LastRound, nullable: true, description: "A shared table's newest finished round." })
  lastRound!: LastRound | null;

  @ApiProperty({
    ...INSTANT,
    nullable: true,
    description: "When a timed table next opens or deals a round, or when a dealer's round times out.",
  })
  dueAt!: string | null;

  @ApiProperty({
    enum: BEACON_FAULTS,
    nullable: true,
    description:
      'Why the instance that answers cannot open or deal a beacon round here: it has no relay in its settings, ' +
      "no relay gives it a valid beacon, it follows another chain than the round, or the database's clock is slow.",
  })
  beaconFault!: BeaconFault | null;

  @ApiProperty({ ...INSTANT, description: "The database's clock when this was read." }) serverTime!: string;
}
