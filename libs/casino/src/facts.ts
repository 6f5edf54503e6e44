// A fact is something that happened. It is a log record plus the private fields that stay out of the log.
import type { ShoeState } from '#fair-shoe';
import type { RecordFields, RecordType } from './records.js';
import type { Retirement, TableWithSecret } from './rows.js';

export interface BrandSecrets {
  walletUrl: string | null;
  sealedWalletSecrets: string | null;
}

/** The fields that are stored in rows but never logged: secrets, and values that follow from the logged fields. */
interface PrivateFields {
  'brand-made': BrandSecrets;
  'brand-changed': BrandSecrets;
  'key-made': { keyHash: string };
  'account-opened': { currencyExponent: number; externalId: string | null };
  'session-started': {
    locale: string | null;
    returnUrl: string | null;
    sealedWalletToken: string | null;
    operatorKeyId: string | null;
  };
  'table-rules': { name: string; currencyExponent: number };
  'shoe-started': ShoeState & { sealedSeed: string; serverRun: string | null };
  'bets-placed': { debitId: string | null };
  'bet-cancelled': { settlementIds: string[] };
  'round-finished': { shoe: ShoeState; clientSeed: string };
  'bets-settled': { settlementIds: string[] };
  'solo-round': { shoe: ShoeState; debitId: string | null; settlementIds: string[] };
  'account-status': { id: string; isByHouse: boolean };
  'table-status': { id: string };
}

/** The facts that are never logged. */
interface UnloggedFields {
  'table-renamed': { tableId: string; name: string };
  /** A secret was encrypted again under a new master key. */
  resealed: { table: TableWithSecret; id: string; sealed: string };
  /** The shoe is to be finished after its open round. */
  'shoe-retired': Retirement & { shoeId: string };
  'debit-reserved': {
    debitId: string;
    accountId: string;
    tableId: string;
    roundId: string;
    amount: number;
    sessionId: string | null;
    requestId: string | null;
    dueAt: string;
  };
  'debit-ended': { debitId: string; status: 'confirmed' | 'refused' | 'rolled-back'; error: string | null };
}

export type FactType = RecordType | keyof UnloggedFields;

/** The part of a fact that is journaled for the log. `at` is when it happened, by the database's clock. */
export type LoggedFact<Type extends RecordType = RecordType> = {
  [Each in Type]: { type: Each; version: number; at: string } & RecordFields[Each];
}[Type];

export type LogRecord<Type extends RecordType = RecordType> = LoggedFact<Type> & {
  salt: string;
  loggedAt: string;
};

export type Fact<Type extends FactType = FactType> = {
  [Each in Type]: { type: Each; at: string } & (RecordFields & UnloggedFields)[Each] &
    (Each extends keyof PrivateFields ? { private: PrivateFields[Each] } : unknown);
}[Type];
