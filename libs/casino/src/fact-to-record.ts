// Which facts go into the audit log, and with which version.
import { needsUpgrade } from '#baccarat';
import type { Fact, FactType, LoggedFact } from './facts.js';
import { isFormat1Currency } from './iso-4217.js';
import type { RecordType } from './records.js';

/** The first log format that holds each type of fact. Null means that the type is never logged. */
const LOGGED_SINCE: Record<RecordType, 1 | 2> & Record<Exclude<FactType, RecordType>, null> = {
  'account-opened': 1,
  'account-status': 1,
  transfer: 1,
  'table-rules': 1,
  'table-status': 1,
  'shoe-started': 1,
  'shoe-finished': 1,
  'round-opened': 1,
  'bets-placed': 1,
  'bet-cancelled': 1,
  'round-finished': 1,
  'bets-settled': 1,
  'solo-round': 1,
  recovery: 1,
  upgraded: 2,
  'tokens-revoked': 2,
  'shoe-abandoned': 2,
  'currency-made': 2,
  'brand-made': 2,
  'brand-changed': 2,
  'brand-status': 2,
  'table-brands': 2,
  'key-made': 2,
  'key-revoked': 2,
  'external-id-erased': 2,
  'suspension-upheld': 2,
  'token-issued': 2,
  'link-issued': 2,
  'session-started': 2,
  'session-refreshed': 2,
  'session-ended': 2,
  'wallet-transaction-resolved': 2,
  'wallet-transaction-released': 2,
  'service-started': 2,
  'master-key-rotated': 2,
  'history-archived': 2,
  'history-restored': 2,
  'shoe-retired': null,
  resealed: null,
  'table-renamed': null,
  'debit-reserved': null,
  'debit-ended': null,
};

/**
 * Returns a record's version. Version 2 has the same fields as version 1. It marks a record that uses a feature
 * which the verifier of format 1 would misjudge.
 */
export function versionOf(fact: Fact): 1 | 2 {
  switch (fact.type) {
    case 'account-opened':
    case 'transfer':
      return isFormat1Currency(fact.currency) ? 1 : 2;
    case 'table-rules':
      return isFormat1Currency(fact.currency) && !needsUpgrade(fact.rules) ? 1 : 2;
    case 'shoe-finished':
      return ['rotation', 'failover', 'restart'].includes(fact.cause) ? 2 : 1;
    case 'round-opened':
      return fact.beacon ? 2 : 1;
    case 'round-finished':
      return fact.beacon || fact.voidCause === 'failover' ? 2 : 1;
    case 'bets-placed':
    case 'bet-cancelled':
    case 'bets-settled':
    case 'solo-round':
      return fact.currency ? 2 : 1;
    default:
      return 1;
  }
}

/** Whether a log in format 1, which is a log before its `upgraded` record, can hold this type of fact. */
export const isLoggedInFormat1 = (type: FactType): boolean => LOGGED_SINCE[type] === 1;

/** Returns the part of a fact that goes into the audit log, or undefined if the whole fact is private. */
export function loggedPartOf(fact: Fact): LoggedFact | undefined {
  if (LOGGED_SINCE[fact.type] === null) return undefined;
  return Object.assign({ version: versionOf(fact) }, fact, { private: undefined }) as unknown as LoggedFact;
}
