import type { Fact, FactType } from './facts.js';
import { ACCOUNT_ROWS } from './rows-of/accounts.js';
import { BET_ROWS } from './rows-of/bets.js';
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
