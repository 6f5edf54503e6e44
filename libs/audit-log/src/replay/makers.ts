// Maps each type of record to the service's function that makes it. Those functions hold the guards.
import { type BetTerms, type CurrencyLimits, defaultRules, type Rules, withDefaults } from '#baccarat';
import {
  accountOpened,
  accountStatusChanged,
  betCancelled,
  betsPlaced,
  betsSettled,
  brandChanged,
  brandMade,
  brandStatusChanged,
  currencyMade,
  externalIdErased,
  keyMade,
  keyRevoked,
  linkIssued,
  type LoggedBet,
  type LoggedEntry,
  type LoggedFact,
  type FactOrRefusal,
  notFound,
  pickFields,
  type RecordType,
  Refusal,
  roundFinished,
  roundOpened,
  rulesSet,
  sessionEnded,
  sessionRefreshed,
  sessionStarted,
  shoeAbandoned,
  shoeFinished,
  shoeStarted,
  soloRoundPlayed,
  type State,
  tableBrandsSet,
  tableStatusChanged,
  suspensionUpheld,
  tokenIssued,
  tokensRevoked,
  transactionReleased,
  transactionResolved,
  transferred,
  type WalletTransactionRow,
  type DecisionContext,
} from '#casino';

export type Maker<Type extends RecordType> = (
  state: State,
  context: DecisionContext,
  record: LoggedFact<Type>,
) => FactOrRefusal<Type>;

export const MAKERS: { [Type in RecordType]: Maker<Type> } = {
  'currency-made': currencyMade,
  // The log has only the origin of a wallet's URL.
  'brand-made': (state, context, record) =>
    brandMade(state, context, { ...record, walletUrl: record.walletOrigin }),
  'brand-changed': (state, context, record) =>
    brandChanged(state, context, { ...record, walletUrl: record.walletOrigin }),
  'brand-status': brandStatusChanged,
  'key-made': keyMade,
  'key-revoked': keyRevoked,
  'account-opened': (state, context, record) =>
    accountOpened(state, context, { ...record, externalId: undefined }),
  'account-status': accountStatusChanged,
  'external-id-erased': externalIdErased,
  'suspension-upheld': suspensionUpheld,
  'token-issued': tokenIssued,
  'link-issued': linkIssued,
  'tokens-revoked': tokensRevoked,
  'session-started': sessionStarted,
  'session-refreshed': sessionRefreshed,
  'session-ended': sessionEnded,
  'wallet-transaction-resolved'(state, context, record) {
    const { transactionId: id, accountId, kind, amount } = record;
    const account = state.find('account', accountId);
    if (account?.balance !== null) return notFound('wallet transaction of account', accountId);
    if (state.find('wallet_transaction', id))
      return new Refusal('transaction-finished', `Wallet transaction ${id} was resolved before.`);
    // Wallet transactions are not logged, so the verifier first learns of one when it is resolved.
    const { currency } = account;
    state.put(['wallet_transaction', { id, accountId, kind, amount, currency } as WalletTransactionRow]);
    return transactionResolved(state, context, { ...record, currency });
  },
  'wallet-transaction-released': transactionReleased,
  transfer(state, context, record) {
    const { kind, amount } = record.ledger[0] as LoggedEntry;
    return transferred(state, context, { ...record, kind, amount: kind === 'withdrawal' ? -amount : amount });
  },
  'table-rules': (state, context, record) =>
    rulesSet(state, context, { ...record, rules: knownRules(record) }),
  'table-status': tableStatusChanged,
  'table-brands': tableBrandsSet,
  'shoe-started': shoeStarted,
  'shoe-finished': shoeFinished,
  'shoe-abandoned': shoeAbandoned,
  'round-opened': roundOpened,
  'bets-placed': betsPlaced,
  'bet-cancelled': (state, context, record) =>
    betCancelled(state, context, { ...record, betId: (record.bets[0] as LoggedBet).id }),
  'round-finished': roundFinished,
  'bets-settled'(state, context, record) {
    const fact = betsSettled(state, context, record);
    // The service lists the bets in the order in which its database returned them.
    const indexOf = ({ id }: LoggedBet): number => record.bets.findIndex((bet) => bet.id === id);
    if (!(fact instanceof Refusal)) fact.bets.sort((a, b) => indexOf(a) - indexOf(b));
    return fact;
  },
  // The round's id comes from `newId`, so that it is among the ids that are checked for reuse.
  'solo-round': (state, context, record) =>
    soloRoundPlayed(state, context, { ...record, roundId: undefined }),
  recovery: (_state, _world, record) => ({ ...record, lossless: record.origin === record.previousOrigin }),
  upgraded: (_state, _world, record) => record,
  'service-started': (_state, _world, record) => record,
  'master-key-rotated': (_state, _world, record) => record,
  'history-archived': (_state, _world, record) => record,
  'history-restored': (_state, _world, record) => record,
};

const TERMS: Record<keyof BetTerms, true> = {
  pays: true,
  minStake: true,
  maxStake: true,
  commissionPercent: true,
  variant: true,
};

const LIMITS: Record<keyof CurrencyLimits, true> = {
  minStake: true,
  maxStake: true,
  maxWinPerAccount: true,
  maxWinPerRound: true,
  bets: true,
};

const RULES = withDefaults(defaultRules('mini-baccarat', 'dealer'));

const pickFieldsOfEach = (known: object, values: object = {}): object =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, pickFields(known, value as object)]),
  );

/** The service refuses a rule that it does not know, while a record may have fields that were added later. */
function knownRules({ game, mode, rules }: LoggedFact<'table-rules'>): Rules {
  const parts = {
    bets: pickFieldsOfEach(TERMS, rules.bets),
    currencies: pickFieldsOfEach(LIMITS, rules.currencies),
  };
  // A rule that is missing gets its default, and so differs from the record.
  return { ...defaultRules(game, mode), ...pickFields(RULES, rules), ...parts } as Rules;
}
