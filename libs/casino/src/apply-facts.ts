// Maps every fact to the rows that it changes. The mapping for each type is in the file that makes that type.
import { isLastRound } from '#fair-shoe';
import { ACCOUNT_ROWS } from './accounts.js';
import { BET_ROWS } from './bets.js';
import { BRAND_ROWS } from './brands.js';
import { CURRENCY_ROWS } from './currencies.js';
import type { Decision } from './decision.js';
import { EXPOSED_SHOE_ROWS } from './exposed-shoes.js';
import { EXTERNAL_ID_ROWS } from './external-ids.js';
import type { Fact, FactType } from './facts.js';
import { SHOE_FINISH_ROWS } from './finish-shoe.js';
import { KEY_ROWS } from './keys.js';
import { Refusal } from './refusals.js';
import { type RowChange, ENCRYPTED_COLUMNS } from './rows.js';
import { SESSION_ROWS } from './sessions.js';
import { SETTLEMENT_ROWS } from './settlements.js';
import { SHARED_ROUND_ROWS } from './shared-rounds.js';
import { soloShoeAndMoneyRows, SOLO_ROUND_ROWS } from './solo-rounds.js';
import { SHOE_START_ROWS } from './start-shoe.js';
import type { RowMappers, State } from './state.js';
import { SUSPENSION_ROWS } from './suspensions.js';
import { TABLE_BRAND_ROWS } from './table-brands.js';
import { TABLE_ROWS } from './tables.js';
import { TOKEN_ROWS } from './tokens.js';
import { TRANSFER_ROWS } from './transfers.js';
import { DEBIT_ROWS } from './wallet-debits.js';
import { WALLET_TRANSACTION_ROWS } from './wallet-transactions.js';

const noRows = (): RowChange[] => [];

const ROWS: RowMappers<FactType> = {
  ...ACCOUNT_ROWS,
  ...BET_ROWS,
  ...BRAND_ROWS,
  ...CURRENCY_ROWS,
  ...DEBIT_ROWS,
  ...EXPOSED_SHOE_ROWS,
  ...EXTERNAL_ID_ROWS,
  ...KEY_ROWS,
  ...SESSION_ROWS,
  ...SETTLEMENT_ROWS,
  ...SHARED_ROUND_ROWS,
  ...SHOE_FINISH_ROWS,
  ...SHOE_START_ROWS,
  ...SOLO_ROUND_ROWS,
  ...SUSPENSION_ROWS,
  ...TABLE_BRAND_ROWS,
  ...TABLE_ROWS,
  ...TOKEN_ROWS,
  ...TRANSFER_ROWS,
  ...WALLET_TRANSACTION_ROWS,
  resealed: ({ table, id, sealed }, state) => [
    state.changed(table, id, { [ENCRYPTED_COLUMNS[table]]: sealed }),
  ],
  recovery: noRows,
  upgraded: noRows,
  'service-started': noRows,
  'master-key-rotated': noRows,
  'history-archived': noRows,
  'history-restored': noRows,
};

/** Returns the rows that a fact makes or changes. The commit writes them, and `verify --database` expects them. */
export const rowsOf = (fact: Fact, state: State): RowChange[] =>
  (ROWS[fact.type] as (fact: Fact, state: State) => RowChange[])(fact, state);

/**
 * Returns only the rows that later decisions read, which is faster than `rowsOf`. No decision reads a solo round or
 * its bets, unless the round is the last of its shoe.
 */
export function rowsToDecideOn(fact: Fact, state: State): RowChange[] {
  if (fact.type !== 'solo-round') return rowsOf(fact, state);
  const shoe = state.get('shoe', fact.shoeId);
  return isLastRound(shoe, shoe, fact.number) ? rowsOf(fact, state) : soloShoeAndMoneyRows(fact, state);
}

/** Applies a decision's facts to the state, and yields each fact with its rows. A refusal is thrown. */
export function* applyDecision(state: State, decision: Decision): Iterable<[Fact, RowChange[]]> {
  for (const fact of decision) {
    if (fact instanceof Refusal) throw fact;
    const changes = rowsOf(fact, state);
    for (const change of changes) state.put(change);
    yield [fact, changes];
  }
}
