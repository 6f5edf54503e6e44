-- These let the reconciliation of a period read that period, and not all history.

-- How far each account's ledger has been checked for entries whose ids, and so times, go back.
CREATE TABLE ledger_order (
  "accountId" text COLLATE "C" PRIMARY KEY,
  sequence bigint NOT NULL,
  "greatestId" uuid NOT NULL,
  "disorderFromId" uuid,
  "disorderToId" uuid
);

-- Both conditions below are written as equalities, because the planner then expects few rows and uses the index.

-- Bets that stayed open for over an hour. An id's first eight hex digits are its time, in units of 65.5 seconds.
CREATE INDEX settlement_slow ON settlement (id)
  WHERE (('x' || left(id::text, 8))::bit(32)::bigint - ('x' || left("betId"::text, 8))::bit(32)::bigint > 55)::integer = 1;

CREATE INDEX wallet_transaction_slow ON wallet_transaction ("finishedAt")
  WHERE ("finishedAt" - "createdAt" NOT BETWEEN interval '-1 hour' AND interval '1 hour')::integer = 1;
