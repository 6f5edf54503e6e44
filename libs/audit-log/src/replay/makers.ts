// Which of the service's functions makes each record. All guards are theirs.
import { type BetTerms, defaultRules, type Rules } from '#baccarat';
import {
  accountOpened,
  accountStatusChanged,
  betCancelled,
  betsPlaced,
  betsSettled,
  brandChanged,
  brandMade,
  currencyMade,
  externalIdErased,
  keyMade,
  keyRevoked,
  type LoggedBet,
  type LoggedEntry,
  type LoggedFact,
  type Made,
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
  tableStatusChanged,
  tokenIssued,
  tokensRevoked,
  transactionResolved,
  transferred,
  type World,
} from '#casino';

export type Maker<Type extends RecordType> = (
  state: State,
  world: World,
  record: LoggedFact<Type>,
) => Made<Type>;

export const MAKERS: { [Type in RecordType]: Maker<Type> } = {
  'currency-made': currencyMade,
  'brand-made': brandMade,
  'brand-changed': brandChanged,
  'key-made': keyMade,
  'key-revoked': keyRevoked,
  'account-opened': accountOpened,
  'account-status': accountStatusChanged,
  'external-id-erased': externalIdErased,
  'token-issued': tokenIssued,
  'tokens-revoked': tokensRevoked,
  'session-started': sessionStarted,
  'session-refreshed': sessionRefreshed,
  'session-ended': sessionEnded,
  'wallet-transaction-resolved': transactionResolved,
  transfer(state, world, record) {
    const { kind, amount } = record.ledger[0] as LoggedEntry;
    return transferred(state, world, { ...record, kind, amount: kind === 'withdrawal' ? -amount : amount });
  },
  'table-rules': (state, world, record) => rulesSet(state, world, { ...record, rules: knownRules(record) }),
  'table-status': tableStatusChanged,
  'shoe-started': shoeStarted,
  'shoe-finished': shoeFinished,
  'shoe-abandoned': shoeAbandoned,
  'round-opened': roundOpened,
  'bets-placed': betsPlaced,
  'bet-cancelled': (state, world, record) =>
    betCancelled(state, world, { ...record, betId: (record.bets[0] as LoggedBet).id }),
  'round-finished': roundFinished,
  'bets-settled'(state, world, record) {
    const fact = betsSettled(state, world, record);
    // The service lists them in the order in which its database returned them.
    const placeOf = ({ id }: LoggedBet): number => record.bets.findIndex((bet) => bet.id === id);
    if (!(fact instanceof Refusal)) fact.bets.sort((a, b) => placeOf(a) - placeOf(b));
    return fact;
  },
  // The round's id is left to the world, which sees to it that no id is used twice.
  'solo-round': (state, world, record) => soloRoundPlayed(state, world, { ...record, roundId: undefined }),
  recovery: (_state, _world, record) => ({ ...record, lossless: record.origin === record.previousOrigin }),
  upgraded: (_state, _world, record) => record,
  'service-started': (_state, _world, record) => record,
  'master-key-rotated': (_state, _world, record) => record,
};

const TERMS: Record<keyof BetTerms, true> = {
  pays: true,
  minStake: true,
  maxStake: true,
  commissionPercent: true,
  variant: true,
};

/** The service refuses a rule that it does not know, while a record may have fields that were added later. */
function knownRules({ game, mode, rules }: LoggedFact<'table-rules'>): Rules {
  const settings = Object.keys(defaultRules(game, mode)).map((name) => [name, rules[name as keyof Rules]]);
  const bets = Object.entries(rules.bets).map(([type, terms]) => [
    type,
    Object.fromEntries(Object.entries(terms).filter(([name]) => Object.hasOwn(TERMS, name))),
  ]);
  return Object.fromEntries([...settings, ['bets', Object.fromEntries(bets)]]) as Rules;
}
