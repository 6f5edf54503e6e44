import { IsChosenId, IsServerId } from './fields.js';

/** The ids of the demo data. */
export const DEMO = {
  accountId: 'demo',
  soloTableId: 'solo',
  puntoBancoTableId: 'punto-banco',
  dealerTableId: 'dealer',
  timedTableId: 'timed',
};

/** The OpenAPI examples create these and then use them, so that they work with or without the demo data. */
export const EXAMPLE = { accountId: 'bettor-1', tableId: 'high-limit' };

export const EXAMPLE_UUID = '019b76da-a800-7000-8000-000000000000';

export class AccountPath {
  @IsChosenId({ example: EXAMPLE.accountId }) id!: string;
}

export class TablePath {
  @IsChosenId({ example: EXAMPLE.tableId }) id!: string;
}

export class IdPath {
  @IsServerId({ example: EXAMPLE_UUID, description: 'An id from an earlier response.' }) id!: string;
}
