// The guards that decide whether an account may play at a table.
import { type Rules, rulesIn } from '#baccarat';
import { checkBrandActive } from './brands.js';
import { notFound, Refusal } from './refusals.js';
import type { AccountRow, TableRow } from './rows.js';
import type { State } from './state.js';

const HOW_TO_PLAY = {
  solo: 'Play a hand with POST /v1/rounds.',
  dealer: 'The operator opens and deals its rounds. Bet with POST /v1/rounds/{id}/bets.',
  timed: 'The service opens and deals its rounds. Bet with POST /v1/rounds/{id}/bets.',
};

export const wrongTableMode = ({ id, mode }: TableRow): Refusal =>
  new Refusal('wrong-table-mode', `Table ${id} is a ${mode} table. ${HOW_TO_PLAY[mode]}`);

export function checkTableOpen({ id, status }: TableRow): Refusal | undefined {
  if (status === 'open') return undefined;
  const advice = status === 'paused' ? 'Wait until it opens again.' : 'Choose another.';
  return new Refusal('table-not-open', `Table ${id} is ${status}. ${advice}`);
}

export function checkTableNotClosed({ id, status }: TableRow): Refusal | undefined {
  return status === 'closed'
    ? new Refusal('table-not-open', `Table ${id} is closed for good. Choose another.`)
    : undefined;
}

/** Whether a brand's accounts may play at a table. `brandId` is null for the house's own accounts. */
export const admitsBrand = ({ brandIds }: Pick<TableRow, 'brandIds'>, brandId: string | null): boolean =>
  brandIds === null || (brandId !== null && brandIds.includes(brandId));

/** To an account of another brand a table does not exist, so this guard must come before any that tells of the table. */
export const checkTableExistsFor = (table: TableRow, { brandId }: AccountRow): Refusal | undefined =>
  admitsBrand(table, brandId) ? undefined : notFound('table', table.id);

export function checkCurrencyAdmitted(
  table: TableRow,
  account: AccountRow,
  rules: Rules,
): Refusal | undefined {
  if (rulesIn(rules, table.currency, account.currency)) return undefined;
  const admitted = [table.currency, ...Object.keys(rules.currencies ?? {})].join(', ');
  const detail = `The account is in ${account.currency} and the table in ${admitted}. Choose another table.`;
  return new Refusal('currency-mismatch', detail);
}

const checkAccountActive = ({ id, status }: AccountRow): Refusal | undefined =>
  status === 'suspended'
    ? new Refusal('account-suspended', `Account ${id} is suspended. Ask the operator.`)
    : undefined;

export const checkTableAccess = (
  state: State,
  table: TableRow,
  account: AccountRow,
  rules: Rules,
): Refusal | undefined =>
  checkTableExistsFor(table, account) ??
  checkTableOpen(table) ??
  checkAccountActive(account) ??
  checkBrandActive(state, account) ??
  checkCurrencyAdmitted(table, account, rules);
