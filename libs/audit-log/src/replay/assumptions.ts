// A period or a receipt does not show all that came before it. This file makes up the rows that the guards need,
// A column that is assumed lets its guards pass, until a record of the range shows its value.
import { cardsInDealOrder, defaultRules, shoeSettingsOf } from '#baccarat';
import { clientSeedOf } from '#beacon';
import {
  type Fact,
  type LoggedFact,
  type LogRecord,
  type RoundRow,
  SCOPES,
  type ShoeRow,
  type State,
  type TableRow,
  timeOfId,
  versionKey,
  type World,
} from '#casino';
import { dealRound, isLastRound } from '#fair-shoe';
import { violated } from '../faults.js';
import { followsUpgrade, has, type Having } from '../verify/read-record.js';
import { AssumedRow } from './assumed-row.js';
import { isNear } from './clock.js';
import { expectLogged } from './compare.js';
import type { Racer } from './table-race.js';

/** The version under which a table has made-up rules. The format gives rules for rounds, but not for shoes. */
const UNSEEN_RULES = 0;
const RULES = defaultRules('mini-baccarat', 'dealer');
const NEVER = '9999-12-31T00:00:00.000Z';
const ANY = {
  at: '',
  currency: 'XXX',
  by: null,
  reason: null,
  private: { name: '', currencyExponent: 0, externalId: null },
};

export class Assumptions {
  private readonly accounts = new Map<string, AssumedRow<'account'>>();
  private readonly tables = new Map<string, AssumedRow<'game_table'>>();
  private readonly sessions = new Map<string, AssumedRow<'session'>>();
  /** Shoes that came as context, until the range plays them. */
  private readonly earlierShoes = new Set<string>();
  private lentRules: string | undefined;
  private assumedBalances = 0;
  private rangeStartMs: number | undefined;
  /** No earlier record is much later than this, even if the clock was set back since. */
  private firstLoggedAt: string | undefined;

  constructor(
    private readonly state: State,
    private readonly hasEveryAccount: boolean,
  ) {}

  /** Fills the gaps in the state for a record. Outside the range, anything may lie between two records. */
  prepare(record: LoggedFact, isInRange: boolean): void {
    if (isInRange) this.rangeStartMs ??= Date.parse(record.at);
    if (isInRange) this.firstLoggedAt ??= (record as LogRecord).loggedAt;
    this.state.isUpgraded ||= followsUpgrade(record);
    this.assumeBrandAndKey(record);
    if (has(record, 'shoeId')) this.assumeShoe(record, isInRange);
    if (has(record, 'tableId') && record.type !== 'session-started') this.assumeTable(record, isInRange);
    if (record.type === 'table-rules') this.lendEarlierRules(record);
    if (has(record, 'accountId') && record.accountId !== null)
      this.assumeAccount(record, record.accountId, isInRange);
    if (record.type === 'shoe-started' || record.type === 'shoe-finished') this.makeUpRules(record);
    if (has(record, 'sessionId') && record.sessionId && record.type !== 'session-started')
      this.assumeSession(record, record.sessionId, isInRange);
  }

  /** Whether a session could have started before the range. If such a one were forgotten, it could be assumed again. */
  mayBeEarlier(sessionId: string): boolean {
    const [startedAt, { firstLoggedAt = NEVER }] = [timeOfId(sessionId), this];
    return startedAt < firstLoggedAt || isNear(Date.parse(startedAt), Date.parse(firstLoggedAt));
  }

  /** Takes from the record what follows from things unseen: an older session's terms, or other accounts' bets. */
  amend(fact: Fact, record: LoggedFact): void {
    if (fact.type === 'session-refreshed' && has(record, 'expiresAt') && this.sessions.has(fact.sessionId))
      fact.expiresAt = record.expiresAt;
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
    if (has(record, 'sessionId')) this.sessions.get(record.sessionId ?? '')?.takeBack();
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
    const signature = !isSolo && record.beacon?.signature;
    const clientSeed = isSolo ? record.clientSeed : signature ? clientSeedOf(world.hashes, signature) : '';
    const dealt = isSolo || !record.voidCause ? dealRound(world.hashes, shoe, shoe, key, clientSeed) : null;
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
    const { accounts, tables, sessions, assumedBalances } = this;
    return [
      assumedBalances > 0 && `The opening balances of accounts with earlier entries (${assumedBalances}).`,
      accounts.size > 0 &&
        `What the file does not show of older accounts (${accounts.size}): a suspension (account-suspended), the time ` +
          'of the last solo round (round-too-soon), and what open bets could pay (balance-limit).',
      tables.size > 0 &&
        `What the file does not show of older tables (${tables.size}): a pause or closing (table-not-open), newer rules, ` +
          'when the next round was due (round-too-soon), and another live shoe or open round (already-exists, round-open).',
      sessions.size > 0 &&
        `What the file does not show of older sessions (${sessions.size}): their end (session-ended) and their loss limit (limit-reached).`,
      this.state.isUpgraded &&
        "What the file does not show of older brands and keys: that a brand exists, a key's revocation " +
          "(unauthenticated), and that a brand's key kept to its own accounts (forbidden).",
      !this.hasEveryAccount &&
        "The other accounts' bets, and so the round's betCount and its limits (table-full).",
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

  /** The unseen rules admit a shoe's account. They have its settings if it starts, and may have outdated it if it ends. */
  private makeUpRules(record: LoggedFact<'shoe-started' | 'shoe-finished'>): void {
    if (!this.tables.has(record.tableId)) return;
    const outdating = ({ burn, ...shoe }: ShoeRow): ShoeRow => ({ ...shoe, burn: !burn });
    const settings =
      record.type === 'shoe-started' ? record : outdating(this.state.get('shoe', record.shoeId));
    const { currency } = this.state.find('account', record.accountId ?? '') ?? ANY;
    const rules = { ...RULES, ...shoeSettingsOf(settings), currencies: { [currency]: RULES } };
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

  private assumeBrandAndKey(record: LoggedFact): void {
    const { state } = this;
    const brandId = has(record, 'brandId') && record.type !== 'brand-made' && record.brandId;
    if (brandId && !state.find('brand', brandId)) {
      const unseen = { name: '', origins: [], walletUrl: null, sealedWalletSecrets: null, createdAt: '' };
      state.put(['brand', { id: brandId, ...unseen }]);
    }
    if (record.type === 'key-revoked' && !state.find('api_key', record.name)) {
      const unseen = { scopes: [...SCOPES], brandId: null, keyHash: '', createdAt: '', revokedAt: null };
      state.put(['api_key', { id: record.name, ...unseen }]);
    }
  }

  private assumeSession(record: Having<'sessionId'>, sessionId: string, isInRange: boolean): void {
    if (!this.state.find('session', sessionId) && (!isInRange || this.mayBeEarlier(sessionId))) {
      const { at, accountId } = record;
      const terms = { tableId: null, lossLimit: null, realityCheckSeconds: null, ttlSeconds: 0, by: null };
      const unlogged = { locale: null, returnUrl: null, sealedWalletToken: null };
      const start = {
        type: 'session-started',
        at,
        sessionId,
        accountId,
        ...terms,
        private: unlogged,
      } as const;
      this.sessions.set(sessionId, new AssumedRow(this.state, 'session', sessionId, start));
    }
    const session = this.sessions.get(sessionId);
    if (!isInRange) session?.lend({ expiresAt: NEVER, endedAt: null });
    else if (record.type === 'session-refreshed') session?.learn({ expiresAt: NEVER });
    else session?.guess({ expiresAt: record.type === 'session-ended' ? record.at : NEVER });
  }

  private assumeAccount(record: LoggedFact, accountId: string, isInRange: boolean): void {
    if (record.type !== 'account-opened' && !this.state.find('account', accountId)) {
      const opening = { type: 'account-opened', ...ANY, accountId, wallet: 'internal' } as const;
      this.accounts.set(accountId, new AssumedRow(this.state, 'account', accountId, opening));
    }
    const account = this.accounts.get(accountId);
    if (!account) return;
    const table = has(record, 'tableId') ? this.state.find('game_table', record.tableId ?? '') : undefined;
    const named = has(record, 'currency') ? record.currency : undefined;
    // Only a record of money shows the currency: a shoe is the same in any that its table admits.
    const currency = named ?? table?.currency;
    if (currency) account[has(record, 'currency') ? 'learn' : 'guess']({ currency });
    const brandId = has(record, 'by') && this.state.find('api_key', record.by ?? '')?.brandId;
    if (brandId) account.learn({ brandId });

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
    else if (record.type === 'wallet-transaction-resolved') account.guess({ balance: null });
    else if (['shoe-started', 'solo-round', 'bets-placed'].includes(record.type))
      account.learn({ status: 'active' });
  }
}
