import { IsCallerId, IsServerId } from './fields.js';

/** The ids of the demo data, which the examples use. */
export const DEMO = {
  accountId: 'demo',
  soloTableId: 'solo',
  puntoBancoTableId: 'punto-banco',
  dealerTableId: 'dealer',
  timedTableId: 'timed',
};

export const EXAMPLE_UUID = '019b76da-a800-7000-8000-000000000000';

export class AccountPath {
  @IsCallerId({ example: DEMO.accountId }) id!: string;
}

export class TablePath {
  @IsCallerId({ example: DEMO.soloTableId }) id!: string;
}

export class IdPath {
  @IsServerId({ example: EXAMPLE_UUID, description: 'From an earlier answer.' }) id!: string;
}
