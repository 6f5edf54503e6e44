// The guards that decide whether an account may play at a table.
import { type Rules, rulesIn } from '#baccarat';
import { Refusal } from './refusals.js';
import type { AccountRow, TableRow } from './rows.js';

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

export function checkTableAccess(table: TableRow, account: AccountRow, rules: Rules): Refusal | undefined {
  if (table.status !== 'open') return checkTableOpen(table);
  if (account.status === 'suspended') {
    return new Refusal('account-suspended', `Account ${account.id} is suspended. Ask the operator.`);
  }
  if (!rulesIn(rules, table.currency, account.currency)) {
    const admitted = [table.currency, ...Object.keys(rules.currencies ?? {})].join(', ');
    const detail = `The account is in ${account.currency} and the table in ${admitted}. Choose another table.`;
    return new Refusal('currency-mismatch', detail);
  }
  return undefined;
}
