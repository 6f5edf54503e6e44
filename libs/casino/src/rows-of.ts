import { isLastRound } from '#fair-shoe';
import type { Fact, FactType } from './facts.js';
import { ACCOUNT_ROWS } from './rows-of/accounts.js';
import { afterSoloRound, BET_ROWS } from './rows-of/bets.js';
import { REGISTRY_ROWS } from './rows-of/registry.js';
import { ROUND_ROWS } from './rows-of/rounds.js';
import { TABLE_ROWS } from './rows-of/tables.js';
import { WALLET_ROWS } from './rows-of/wallet.js';
import { type RowChange, SEALED_COLUMNS } from './rows.js';
import type { RowsOf, State } from './state.js';

const noRows = (): RowChange[] => [];

const ROWS: RowsOf<FactType> = {
  ...REGISTRY_ROWS,
  ...ACCOUNT_ROWS,
  ...TABLE_ROWS,
  ...ROUND_ROWS,
  ...BET_ROWS,
  ...WALLET_ROWS,
  resealed: ({ table, id, sealed }, state) => [state.changed(table, id, { [SEALED_COLUMNS[table]]: sealed })],
  'token-issued': noRows,
  recovery: noRows,
  upgraded: noRows,
  'service-started': noRows,
  'master-key-rotated': noRows,
};

/** Returns the rows that a fact makes or changes. The commit writes them, and `verify --database` expects them. */
export const rowsOf = (fact: Fact, state: State): RowChange[] =>
  (ROWS[fact.type] as (fact: Fact, state: State) => RowChange[])(fact, state);

/** The same, but quicker: no later decision reads a solo round or its bets, unless it is its shoe's last. */
export function rowsToDecideOn(fact: Fact, state: State): RowChange[] {
  if (fact.type !== 'solo-round') return rowsOf(fact, state);
  const shoe = state.get('shoe', fact.shoeId);
  return isLastRound(shoe, shoe, fact.number) ? rowsOf(fact, state) : afterSoloRound(fact, state);
}
