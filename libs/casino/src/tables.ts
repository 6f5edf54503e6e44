import { canonicalize } from 'json-canonicalize';
import { findBetWithoutEdge, resolveRules, type Rules } from '#baccarat';
import { exponentOf } from './currencies.js';
import { type Command, type FactOrRefusal, keyNameOfActor, type DecisionContext } from './decision.js';
import { CURRENCY_CODE } from './enumerations.js';
import { endShoeIfDone } from './finish-shoe.js';
import type { RecordFields } from './records.js';
import { invalid, invalidFields, notFound, Refusal } from './refusals.js';
import type { RowChange, TableRow } from './rows.js';
import type { RowMappers, State } from './state.js';
import { statusChangeRow } from './status-changes.js';
import { checkTableNotClosed } from './table-access.js';
import { areSameBrands, tableBrandsSet } from './table-brands.js';

type TableKind = Pick<TableRow, 'game' | 'mode' | 'currency'>;

/** Returns the rules that a change would lead to, if a table may have them. */
export function proposeRules({ game, mode }: TableKind, changes: unknown, current?: Rules): Rules | Refusal {
  const resolved = resolveRules(game, mode, changes, current);
  if ('errors' in resolved) return invalidFields(resolved.errors);

  const odds = findBetWithoutEdge(resolved.rules);
  if (!odds) return resolved.rules;
  const percent = (odds.houseEdge * 100).toFixed(4);
  return new Refusal(
    'no-house-edge',
    `${odds.type} would have a house edge of ${percent}%. Lower what it pays.`,
  );
}

/** Checks the beacon and the currencies that the rules add. Those in the earlier rules are not checked again. */
function checkNewTerms(
  state: State,
  { beacons }: DecisionContext,
  currency: string,
  rules: Rules,
  earlier?: Rules,
): Refusal | undefined {
  if (rules.beacon && !earlier?.beacon && !beacons)
    return invalid('rules.beacon', 'needs the service to be started with BACCARAT_BEACON_URLS');
  for (const code of Object.keys(rules.currencies ?? {})) {
    const field = `rules.currencies.${code}`;
    if (code === currency)
      return invalid(field, "is the table's own currency, whose limits are at the top of the rules");
    const exponent = earlier?.currencies?.[code] ?? exponentOf(state, code, field);
    if (exponent instanceof Refusal) return exponent;
  }
  return undefined;
}

/** Returns the codes that rules, or a change of them, may name. */
const currenciesIn = (rules?: { currencies?: unknown }): string[] =>
  Object.keys(Object(rules?.currencies) as object)
    .map((code) => code.toUpperCase())
    .filter((code) => CURRENCY_CODE.test(code));

/** Sets a table's rules. The first version of the rules also creates the table. */
export function rulesSet(
  state: State,
  context: DecisionContext,
  terms: Omit<RecordFields['table-rules'], 'rulesVersion'> & { name?: string },
): FactOrRefusal<'table-rules'> {
  const { tableId, by, reason } = terms;
  const table = state.find('game_table', tableId);
  const { game, mode, currency, name = tableId } = table ?? terms;
  const rules =
    (table && checkTableNotClosed(table)) ?? proposeRules(table ?? terms, terms.rules, terms.rules);
  if (rules instanceof Refusal) return rules;
  // In a change, null asks for the default. These are whole rules, in which it means that side bets never close.
  if (terms.rules.sideBetsUntilRound === null) rules.sideBetsUntilRound = null;

  const currencyExponent = table?.currencyExponent ?? exponentOf(state, currency);
  if (currencyExponent instanceof Refusal) return currencyExponent;
  const refusal = checkNewTerms(state, context, currency, rules, table && state.rulesOf(table));
  if (refusal) return refusal;

  const rulesVersion = (table?.rulesVersion ?? 0) + 1;
  const unlogged = { name, currencyExponent };
  return {
    type: 'table-rules',
    at: context.now,
    tableId,
    game,
    mode,
    currency,
    rulesVersion,
    rules,
    by,
    reason,
    private: unlogged,
  };
}

export function tableStatusChanged(
  state: State,
  context: DecisionContext,
  { tableId, after, by, reason }: Omit<RecordFields['table-status'], 'before'>,
): FactOrRefusal<'table-status'> {
  const table = state.find('game_table', tableId);
  if (!table) return notFound('table', tableId);
  const before = table.status;
  if (before === after) return invalid('status', `of table ${tableId} is ${after} already`);
  const id = context.newId('unlogged');
  return (
    checkTableNotClosed(table) ?? {
      type: 'table-status',
      at: context.now,
      tableId,
      before,
      after,
      by,
      reason,
      private: { id },
    }
  );
}

export const createTable = ({
  brandIds = null,
  ...terms
}: TableKind & { tableId: string; name: string; rules: Rules; brandIds?: string[] | null }): Command => ({
  needs: {
    of: 'table',
    tableId: terms.tableId,
    brandIds: brandIds ?? [],
    currencies: [terms.currency, ...currenciesIn(terms.rules)],
  },
  *decide(state, context, actor) {
    const { tableId } = terms;
    if (state.find('game_table', tableId))
      return yield new Refusal(
        'already-exists',
        `Table ${tableId} exists already. Change it, or choose another id.`,
      );
    const author = { by: keyNameOfActor(actor), reason: null };
    yield rulesSet(state, context, { ...terms, ...author });
    if (brandIds) yield tableBrandsSet(state, context, { tableId, after: brandIds, ...author });
  },
});

export const changeTable = (
  tableId: string,
  change: {
    name?: string;
    rules?: object;
    status?: TableRow['status'];
    brandIds?: string[] | null;
    reason?: string;
  },
): Command => ({
  needs: { of: 'table', tableId, brandIds: change.brandIds ?? [], currencies: currenciesIn(change.rules) },
  *decide(state, context, actor) {
    const table = state.find('game_table', tableId);
    if (!table) return yield notFound('table', tableId);
    const { name = table.name, status = table.status, brandIds = table.brandIds, reason = null } = change;
    const oldRules = state.rulesOf(table);
    const rules = change.rules ? proposeRules(table, change.rules, oldRules) : oldRules;
    if (rules instanceof Refusal) return yield rules;

    const by = keyNameOfActor(actor);
    if (name !== table.name)
      yield checkTableNotClosed(table) ?? { type: 'table-renamed', at: context.now, tableId, name };
    if (canonicalize(rules) !== canonicalize(oldRules))
      yield rulesSet(state, context, { ...table, tableId, rules, by, reason });
    if (!areSameBrands(brandIds, table.brandIds))
      yield tableBrandsSet(state, context, { tableId, after: brandIds, by, reason });
    if (status !== table.status)
      yield tableStatusChanged(state, context, { tableId, after: status, by, reason });
    if (table.currentShoeId && !table.currentRoundId)
      yield* endShoeIfDone(state, context, table.currentShoeId);
  },
});

export const TABLE_ROWS: RowMappers<'table-rules' | 'table-renamed' | 'table-status'> = {
  'table-rules'(
    { tableId, game, mode, currency, rulesVersion, rules, by, reason, private: unlogged, at },
    state,
  ) {
    const version: RowChange = [
      'rule_version',
      { tableId, version: rulesVersion, rules, by, reason, createdAt: at },
    ];
    if (rulesVersion > 1) return [state.changed('game_table', tableId, { rulesVersion }), version];
    const idle = { closedBy: null, currentShoeId: null, currentRoundId: null, eventSequence: 0 };
    const times = { dueAt: mode === 'timed' ? at : null, createdAt: at };
    return [
      [
        'game_table',
        {
          id: tableId,
          game,
          mode,
          currency,
          rulesVersion,
          status: 'open',
          brandIds: null,
          ...unlogged,
          ...idle,
          ...times,
        },
      ],
      version,
    ];
  },
  'table-renamed': ({ tableId, name }, state) => [state.changed('game_table', tableId, { name })],
  'table-status'(fact, state) {
    const { tableId, after: status, by, at } = fact;
    const table = state.get('game_table', tableId);
    // An open round keeps its due time, and finishes whatever the table's status is.
    const nextRoundAt = table.mode === 'timed' && status === 'open' ? at : null;
    const dueAt = table.currentRoundId ? table.dueAt : nextRoundAt;
    return [
      statusChangeRow(fact),
      state.changed('game_table', tableId, { status, dueAt, closedBy: status === 'closed' ? by : null }),
    ];
  },
};
