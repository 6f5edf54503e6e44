// A period or a receipt does not show all that came before it. This file makes up the rows that the guards need,
// and no other does. A column that is assumed lets its guards pass, until a record of the range shows its value.
import { cardsInDealOrder, defaultRules, shoeSettingsOf } from '#baccarat';
import {
  type Fact,
  type KeptTable,
  type LoggedFact,
  type RoundRow,
  type RowChange,
  type Rows,
  rowsOf,
  type ShoeRow,
  type State,
  type TableRow,
  versionKey,
  type World,
} from '#casino';
import { dealRound, isLastRound } from '#fair-shoe';
import { violated } from '../faults.js';
import { has } from '../verify/read-record.js';
import { isNear } from './clock.js';
import { expectLogged } from './compare.js';
import type { Racer } from './table-race.js';

/** The version under which a table has made-up rules. The format gives rules for rounds, but not for shoes. */
const UNSEEN_RULES = 0;
const RULES = defaultRules('mini-baccarat', 'dealer');
const ANY = {
  at: '',
  currency: 'XXX',
  by: null,
  reason: null,
  private: { name: '', currencyExponent: 0, externalId: null },
};

/** A row from before the file. */
class AssumedRow<Table extends KeptTable> {
  readonly unknown: Set<string>;
  private lent: Partial<Rows[Table]> | undefined;

  constructor(
    private readonly state: State,
    private readonly table: Table,
    private readonly id: string,
    making: Fact,
  ) {
    const [change] = rowsOf(making, state) as [RowChange];
    state.put(change);
    this.unknown = new Set(Object.keys(change[1]));
  }

  get row(): Rows[Table] {
    return this.state.get(this.table, this.id);
  }

  /** Sets those of the columns that are unknown. */
  guess(columns: Partial<Rows[Table]>): void {
    for (const name in columns) if (this.unknown.has(name)) this.set({ [name]: columns[name] });
  }

  /** The same, and from then on they are known. */
  learn(columns: Partial<Rows[Table]>): void {
    this.guess(columns);
    for (const name in columns) this.unknown.delete(name);
  }

  /** Sets columns for one record only. */
  lend(columns: Partial<Rows[Table]>): void {
    for (const name in columns) this.lent = { [name]: this.row[name], ...this.lent };
    this.set(columns);
  }

  takeBack(): void {
    if (this.lent) this.set(this.lent);
    this.lent = undefined;
  }

  private set(columns: object): void {
    this.state.put([this.table, { ...this.row, ...columns }] as RowChange);
  }
}

export class Assumptions {
  private readonly accounts = new Map<string, AssumedRow<'account'>>();
  private readonly tables = new Map<string, AssumedRow<'game_table'>>();
  /** Shoes that came as context, until the range plays them. */
  private readonly earlierShoes = new Set<string>();
  private lentRules: string | undefined;
  private assumedBalances = 0;
  private rangeStartMs: number | undefined;

  constructor(
    private readonly state: State,
    private readonly hasEveryAccount: boolean,
  ) {}

  /** Fills the gaps in the state for a record. Outside the range, anything may lie between two records. */
  prepare(record: LoggedFact, isInRange: boolean): void {
    if (isInRange) this.rangeStartMs ??= Date.parse(record.at);
    if (record.type === 'shoe-abandoned' || record.version > 1) this.state.isUpgraded = true;
    if (has(record, 'shoeId')) this.assumeShoe(record, isInRange);
    if (has(record, 'tableId') && record.type !== 'session-started') this.assumeTable(record, isInRange);
    if (record.type === 'table-rules') this.lendEarlierRules(record);
    if (has(record, 'accountId') && record.accountId !== null)
      this.assumeAccount(record, record.accountId, isInRange);
  }

  /** One account's receipt does not show the bets of the others. */
  amend(fact: Fact, record: LoggedFact): void {
    if (!this.hasEveryAccount && 'betCount' in fact && has(record, 'betCount')) {
      fact.betCount = Math.max(fact.betCount, record.betCount);
    }
  }

  /** Takes back what held for this record alone. */
  tidy(record: LoggedFact): void {
    if (this.lentRules) this.state.forget('rule_version', this.lentRules);
    this.lentRules = undefined;
    if (has(record, 'tableId')) this.tables.get(record.tableId ?? '')?.takeBack();
    if (has(record, 'accountId')) this.accounts.get(record.accountId ?? '')?.takeBack();
  }

  /** Completes the rows that a racer may have seen. At the start of a range, it may have missed an unseen change. */
  earlierRows(record: Racer, table: TableRow, rows: TableRow[]): TableRow[] {
    if (!this.tables.has(table.id)) return rows;
    const rulesVersion = record.type === 'solo-round' ? record.rulesVersion : UNSEEN_RULES;
    const isEarly = isNear(this.rangeStartMs ?? NaN, Date.parse(record.at));
    const hasRules = (row: TableRow): unknown =>
      this.state.find('rule_version', versionKey(row.id, row.rulesVersion));
    return [
      ...rows.map((row) => (hasRules(row) ? row : { ...row, rulesVersion: UNSEEN_RULES })),
      ...(isEarly ? [{ ...table, status: 'open' as const, rulesVersion }] : []),
    ];
  }

  /** An earlier round of a cut-card shoe comes without its rules or bets, so it is only dealt again. */
  takeCards(record: LoggedFact<'round-finished' | 'solo-round'>, world: World): void {
    this.assumeShoe(record, false);
    const shoe = this.state.get('shoe', record.shoeId);
    const { id: shoeId, tableId, accountId } = shoe;
    if (this.state.latestRoundOf(shoe)?.lastInShoe)
      violated(`Shoe ${shoeId} had its last round in round ${shoe.rounds}.`);
    const number = shoe.rounds + 1;
    const key = world.seeds.keyOf(shoe, number);
    const isSolo = record.type === 'solo-round';
    const dealt =
      isSolo || !record.voidCause
        ? dealRound(world.hashes, shoe, shoe, key, isSolo ? record.clientSeed : '')
        : null;
    const result = { cards: dealt && cardsInDealOrder(dealt.coup), winner: dealt && dealt.coup.winner };
    expectLogged(
      { ...record, accountId: isSolo ? record.accountId : null },
      { tableId, accountId, ...result },
    );

    const lastInShoe = isLastRound(shoe, shoe, number);
    this.state.put([
      'round',
      { id: record.roundId, shoeId, accountId, number, lastInShoe, status: 'settled' } as RoundRow,
    ]);
    this.state.forget('round', record.roundId);
    this.state.put(['shoe', { ...shoe, ...dealt?.state, rounds: number }]);
  }

  notChecked(): string[] {
    const { accounts, tables, assumedBalances } = this;
    return [
      assumedBalances > 0 && `The opening balances of accounts with earlier entries (${assumedBalances}).`,
      accounts.size > 0 &&
        `What the file does not show of older accounts (${accounts.size}): a suspension (account-suspended), the time ` +
          'of the last solo round (round-too-soon), and what open bets could pay (balance-limit).',
      tables.size > 0 &&
        `What the file does not show of older tables (${tables.size}): a pause or closing (table-not-open), newer rules, ` +
          'when the next round was due (round-too-soon), and another live shoe or open round (already-exists, round-open).',
      !this.hasEveryAccount &&
        "The other accounts' bets, and so the round's betCount and its limit (table-full).",
    ].filter((note) => note !== false);
  }

  private assumeShoe(record: Extract<LoggedFact, { shoeId: string }>, isInRange: boolean): void {
    const { shoeId } = record;
    if (record.type === 'shoe-started') {
      if (!isInRange) this.earlierShoes.add(shoeId);
      return;
    }
    const isEarlier = isInRange ? this.earlierShoes.delete(shoeId) : this.earlierShoes.has(shoeId);
    if (!isInRange && !isEarlier) violated(`Shoe ${shoeId} has its rounds out of order.`);
    // Rounds that are dealt from full decks leave no trace in the shoe, so the format leaves them out.
    const shoe = this.state.get('shoe', shoeId);
    const rounds = has(record, 'number') ? record.number - 1 : record.rounds;
    const isBetweenRounds = this.state.latestRoundOf(shoe)?.status !== 'open';
    if (isEarlier && isBetweenRounds && shoe.reshuffle === 'every-round' && rounds > shoe.rounds) {
      this.state.put(['shoe', { ...shoe, rounds }]);
    }
  }

  private assumeTable(record: Extract<LoggedFact, { tableId: string }>, isInRange: boolean): void {
    const { tableId } = record;
    const isCreation = isInRange && record.type === 'table-rules' && record.rulesVersion === 1;
    if (!isCreation && !this.state.find('game_table', tableId)) {
      const kind = { tableId, game: 'mini-baccarat', mode: 'dealer', rulesVersion: 1, rules: RULES } as const;
      const assumed = new AssumedRow(this.state, 'game_table', tableId, {
        type: 'table-rules',
        ...ANY,
        ...kind,
      });
      this.tables.set(tableId, assumed);
      assumed.guess({ rulesVersion: UNSEEN_RULES });
    }
    const table = this.tables.get(tableId);
    if (!table) return;
    // Until it is known, the version is the newest that has come as context.
    const newest = table.row.rulesVersion;
    if (!isInRange) table.lend({ status: 'open' });

    if (record.type === 'table-rules') {
      const { game, mode, currency, rulesVersion } = record;
      table.learn({ game, mode, currency });
      if (isInRange) {
        table.learn({ rulesVersion: Math.max(newest, rulesVersion - 1) });
        return;
      }
      table.guess({ rulesVersion: Math.max(newest, rulesVersion) });
      if (
        rulesVersion > table.row.rulesVersion ||
        this.state.find('rule_version', versionKey(tableId, rulesVersion))
      ) {
        violated(`Rule version ${rulesVersion} of table ${tableId} is logged out of turn.`);
      }
      table.lend({ ...table.row, rulesVersion: rulesVersion - 1 });
    } else if (record.type === 'table-status') {
      table.learn({ status: record.before });
    } else if (record.type === 'round-opened') {
      if (isInRange) {
        table.learn({ status: 'open', rulesVersion: newest, dueAt: record.at });
        return;
      }
      table.guess({ dueAt: record.at });
      table.lend({ rulesVersion: record.rulesVersion });
    } else if (record.type === 'shoe-started' || record.type === 'shoe-finished') {
      table.guess({ mode: record.accountId === null ? 'dealer' : 'solo' });
      this.makeUpRules(record);
      if (!isInRange || table.unknown.has('rulesVersion')) table.lend({ rulesVersion: UNSEEN_RULES });
    }
  }

  /** New rules are held against those that they replace. Unseen ones are taken to be the same. */
  private lendEarlierRules({ tableId, rules }: LoggedFact<'table-rules'>): void {
    const version = this.tables.get(tableId)?.row.rulesVersion;
    if (version === undefined) return;
    const key = versionKey(tableId, version);
    if (version !== UNSEEN_RULES && this.state.find('rule_version', key)) return;
    this.state.put(['rule_version', { tableId, version, rules, by: null, reason: null, createdAt: '' }]);
    this.lentRules = key;
  }

  /** A shoe that starts has the settings of the unseen rules, and one that ends may have been outdated by them. */
  private makeUpRules(record: LoggedFact<'shoe-started' | 'shoe-finished'>): void {
    const outdating = ({ burn, ...shoe }: ShoeRow): ShoeRow => ({ ...shoe, burn: !burn });
    const settings =
      record.type === 'shoe-started' ? record : outdating(this.state.get('shoe', record.shoeId));
    const rules = { ...RULES, ...shoeSettingsOf(settings) };
    const row = {
      tableId: record.tableId,
      version: UNSEEN_RULES,
      rules,
      by: null,
      reason: null,
      createdAt: '',
    };
    this.state.put(['rule_version', row]);
  }

  private assumeAccount(record: LoggedFact, accountId: string, isInRange: boolean): void {
    if (record.type !== 'account-opened' && !this.state.find('account', accountId)) {
      const opening = { type: 'account-opened', ...ANY, accountId, wallet: 'internal' } as const;
      this.accounts.set(accountId, new AssumedRow(this.state, 'account', accountId, opening));
    }
    const account = this.accounts.get(accountId);
    if (has(record, 'tableId') && record.type !== 'session-started') {
      const table = this.tables.get(record.tableId);
      if (table?.unknown.has('currency'))
        table.guess({ currency: this.state.get('account', accountId).currency });
      else account?.learn({ currency: this.state.get('game_table', record.tableId).currency });
    }
    if (!account) return;

    const [entry] = has(record, 'ledger') ? record.ledger : [];
    if (entry && (!isInRange || account.unknown.has('balance'))) {
      const { sequence, amount, balanceAfter } = entry;
      const balance = balanceAfter === null ? null : sequence === 1 ? 0 : balanceAfter - amount;
      if ((balance ?? 0) < 0) violated(`Account ${accountId} was below zero before entry ${sequence}.`);
      if (isInRange && balance !== null && sequence > 1) this.assumedBalances++;
      account[isInRange ? 'learn' : 'lend']({ balance, ledgerSequence: sequence - 1 });
    }
    if (!isInRange) account.lend({ status: 'active' });
    else if (record.type === 'account-status') account.learn({ status: record.before });
    else if (record.type === 'tokens-revoked') account.learn({ tokenEpoch: record.tokenEpoch - 1 });
    else if (record.type === 'transfer') account.learn({ currency: record.currency });
    else if (['shoe-started', 'solo-round', 'bets-placed'].includes(record.type))
      account.learn({ status: 'active' });
  }
}
