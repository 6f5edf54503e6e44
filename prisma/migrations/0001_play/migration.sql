-- Columns are named as the API names them, so rows pass to and from JSON unmapped.
-- The server's ids are UUIDv7, stamped with the row's time: an index that ends in "id" is in time order.

CREATE TABLE installation (
  id boolean PRIMARY KEY DEFAULT true CHECK (id),
  "masterKeyCheck" text NOT NULL,
  identity text NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now()
);

-- Changes when the data moves: to another cluster, timeline or database, or through a dump.
-- The timeline is read from the WAL, because the control file learns of a promotion late.
CREATE FUNCTION database_identity() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN concat_ws('/',
    (pg_control_system()).system_identifier,
    left(pg_walfile_name(pg_current_wal_lsn()), 8),
    (SELECT oid FROM pg_database WHERE datname = current_database()),
    to_regclass('shoe')::oid);
END $$;

CREATE TABLE account (
  id text COLLATE "C" PRIMARY KEY,
  currency text NOT NULL,
  "currencyExponent" integer NOT NULL,
  wallet text NOT NULL CHECK (wallet IN ('internal', 'operator')),
  status text NOT NULL CHECK (status IN ('active', 'suspended')),
  balance bigint CHECK (balance >= 0),
  "openStakes" bigint NOT NULL CHECK ("openStakes" >= 0),
  "openExposure" bigint NOT NULL CHECK ("openExposure" >= 0),
  "ledgerSequence" bigint NOT NULL,
  "tokenEpoch" integer NOT NULL,
  "lastSoloRoundAt" timestamptz(3),
  "createdAt" timestamptz(3) NOT NULL,
  CHECK ((balance IS NULL) = (wallet = 'operator'))
) WITH (fillfactor = 70);
CREATE INDEX ON account ("createdAt", id);

CREATE TABLE game_table (
  id text COLLATE "C" PRIMARY KEY,
  name text NOT NULL,
  game text NOT NULL,
  mode text NOT NULL CHECK (mode IN ('solo', 'dealer', 'timed')),
  currency text NOT NULL,
  "currencyExponent" integer NOT NULL,
  status text NOT NULL CHECK (status IN ('open', 'paused', 'closed')),
  "closedBy" text,
  "rulesVersion" integer NOT NULL,
  "currentShoeId" uuid,
  "currentRoundId" uuid,
  "dueAt" timestamptz(3),
  "eventSequence" bigint NOT NULL,
  "createdAt" timestamptz(3) NOT NULL
) WITH (fillfactor = 50);

CREATE TABLE rule_version (
  "tableId" text COLLATE "C" NOT NULL REFERENCES game_table,
  version integer NOT NULL,
  rules json NOT NULL,
  "by" text,
  reason text,
  "createdAt" timestamptz(3) NOT NULL,
  PRIMARY KEY ("tableId", version)
);

CREATE TABLE status_change (
  id uuid PRIMARY KEY,
  "accountId" text COLLATE "C" REFERENCES account,
  "tableId" text COLLATE "C" REFERENCES game_table,
  before text NOT NULL,
  after text NOT NULL,
  "by" text,
  reason text,
  "createdAt" timestamptz(3) NOT NULL,
  CHECK (num_nonnulls("accountId", "tableId") = 1)
);

-- Shoes, rounds and bets have no foreign key to game_table: its check would lock a row that all play shares.
CREATE TABLE shoe (
  id uuid PRIMARY KEY,
  "tableId" text COLLATE "C" NOT NULL,
  "accountId" text COLLATE "C" REFERENCES account,
  status text NOT NULL CHECK (status IN ('active', 'finished')),
  decks integer NOT NULL,
  reshuffle text NOT NULL,
  "cutCard" integer NOT NULL,
  burn boolean NOT NULL,
  commitment text NOT NULL,
  "sealedSeed" text NOT NULL,
  seed text,
  "burnCard" text,
  "cardsLeft" integer NOT NULL,
  unseen text NOT NULL,
  rounds integer NOT NULL CHECK (rounds BETWEEN 0 AND 128),
  "createdAt" timestamptz(3) NOT NULL,
  "lastPlayedAt" timestamptz(3) NOT NULL,
  "finishedAt" timestamptz(3),
  "finishCause" text,
  "finishBy" text,
  "finishReason" text,
  CHECK (num_nonnulls(seed, "finishedAt", "finishCause") = CASE status WHEN 'active' THEN 0 ELSE 3 END)
) WITH (fillfactor = 70);
CREATE INDEX ON shoe ("tableId", id);
CREATE INDEX ON shoe ("accountId", id);
CREATE UNIQUE INDEX one_active_shoe ON shoe ("tableId", "accountId") NULLS NOT DISTINCT WHERE status = 'active';

CREATE TABLE round (
  id uuid PRIMARY KEY,
  "shoeId" uuid NOT NULL REFERENCES shoe,
  "openedAt" timestamptz(3) NOT NULL,
  "closesAt" timestamptz(3),
  "finishedAt" timestamptz(3),
  number integer NOT NULL,
  "rulesVersion" integer NOT NULL,
  "lastInShoe" boolean NOT NULL,
  "tableId" text COLLATE "C" NOT NULL,
  "accountId" text COLLATE "C",
  status text NOT NULL,
  cards text,
  winner text,
  key text,
  "clientSeed" text,
  "voidCause" text,
  "voidBy" text,
  "voidReason" text,
  UNIQUE ("shoeId", number),
  CHECK (CASE status
    WHEN 'open' THEN num_nonnulls(key, "finishedAt", cards, winner, "voidCause") = 0
    WHEN 'settled' THEN num_nulls(key, "finishedAt", cards, winner) = 0 AND "voidCause" IS NULL
    WHEN 'void' THEN num_nulls(key, "finishedAt", "voidCause") = 0 AND cards IS NULL
    ELSE false END)
);
CREATE INDEX ON round ("tableId", id);
CREATE UNIQUE INDEX one_open_round ON round ("tableId") WHERE status = 'open';
CREATE INDEX ON round (id) WHERE status = 'void';

-- A bet never changes. Its status follows from its settlement.
CREATE TABLE bet (
  id uuid PRIMARY KEY,
  "roundId" uuid NOT NULL REFERENCES round,
  amount bigint NOT NULL CHECK (amount > 0),
  "placedAt" timestamptz(3) NOT NULL,
  "debitId" uuid,
  "tableId" text COLLATE "C" NOT NULL,
  "accountId" text COLLATE "C" NOT NULL,
  type text COLLATE "C" NOT NULL,
  currency text NOT NULL
);
CREATE INDEX ON bet ("roundId", "accountId");
CREATE INDEX ON bet ("accountId", "roundId");
CREATE INDEX ON bet ("accountId", id);
CREATE INDEX ON bet ("tableId", id);
CREATE INDEX ON bet (type, id);

-- The account, table and type are copied from the bet, so that each filter has an index in order of settling.
CREATE TABLE settlement (
  id uuid PRIMARY KEY,
  "betId" uuid NOT NULL UNIQUE REFERENCES bet,
  payout bigint NOT NULL CHECK (payout >= 0),
  commission bigint NOT NULL CHECK (commission >= 0),
  "settledAt" timestamptz(3) NOT NULL,
  "tableId" text COLLATE "C" NOT NULL,
  "accountId" text COLLATE "C" NOT NULL,
  type text COLLATE "C" NOT NULL,
  outcome text NOT NULL,
  "refundCause" text,
  CHECK ((outcome = 'refund') = ("refundCause" IS NOT NULL))
);
CREATE INDEX ON settlement ("accountId", id);
CREATE INDEX ON settlement ("tableId", id);
CREATE INDEX ON settlement (type, id);
CREATE INDEX ON settlement ("betId") WHERE outcome = 'refund';

CREATE TABLE ledger_entry (
  id uuid NOT NULL,
  sequence bigint NOT NULL CHECK (sequence > 0),
  amount bigint NOT NULL,
  "balanceAfter" bigint CHECK ("balanceAfter" >= 0),
  "createdAt" timestamptz(3) NOT NULL,
  "roundId" uuid,
  "accountId" text COLLATE "C" NOT NULL REFERENCES account,
  kind text NOT NULL,
  reference text,
  reason text,
  "by" text,
  PRIMARY KEY ("accountId", id),
  UNIQUE ("accountId", sequence)
);

-- A request that came with an idempotency key. Its answer is null while it waits for the casino's wallet.
CREATE TABLE request (
  id uuid PRIMARY KEY,
  fingerprint uuid NOT NULL,
  "createdAt" timestamptz(3) NOT NULL,
  answer json
);
CREATE INDEX ON request ("createdAt");

CREATE TABLE wallet_transaction (
  id uuid PRIMARY KEY,
  kind text NOT NULL CHECK (kind IN ('debit', 'credit', 'rollback')),
  status text NOT NULL CHECK (status IN ('pending', 'confirmed', 'refused', 'rolled-back')),
  "accountId" text COLLATE "C" NOT NULL,
  currency text NOT NULL,
  amount bigint NOT NULL CHECK (amount >= 0),
  "tableId" text COLLATE "C" NOT NULL,
  "roundId" uuid NOT NULL,
  "debitIds" uuid[] NOT NULL,
  "roundClosed" boolean NOT NULL,
  "requestId" uuid,
  attempts integer NOT NULL,
  "lastError" text,
  "dueAt" timestamptz(3),
  "createdAt" timestamptz(3) NOT NULL,
  "finishedAt" timestamptz(3),
  CHECK ((status = 'pending') = ("dueAt" IS NOT NULL))
);
CREATE INDEX ON wallet_transaction ("createdAt", id);
CREATE INDEX ON wallet_transaction ("accountId", "createdAt", id);
CREATE INDEX ON wallet_transaction ("tableId", "createdAt", id);
CREATE INDEX ON wallet_transaction ("roundId", "accountId");
CREATE INDEX ON wallet_transaction (status, "createdAt", id) WHERE status <> 'confirmed';
CREATE INDEX ON wallet_transaction ("dueAt") WHERE status = 'pending' AND kind = 'debit';
CREATE INDEX ON wallet_transaction ("dueAt") WHERE status = 'pending' AND kind <> 'debit' AND attempts = 0;
CREATE INDEX ON wallet_transaction ("dueAt") WHERE status = 'pending' AND kind <> 'debit' AND attempts > 0;

-- Apart from the account, so that noting a wallet's answer waits for no bet.
CREATE TABLE wallet_balance (
  "accountId" text COLLATE "C" PRIMARY KEY,
  balance bigint NOT NULL
) WITH (fillfactor = 70);

-- What waits for the audit log. Rows are inserted while the locks are held, and deleted when logged.
CREATE TABLE journal (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  fact text NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000, autovacuum_vacuum_cost_delay = 0);

CREATE TABLE table_event (
  "tableId" text COLLATE "C" NOT NULL,
  sequence bigint NOT NULL,
  type text NOT NULL,
  data text NOT NULL,
  "createdAt" timestamptz(3) NOT NULL,
  PRIMARY KEY ("tableId", sequence)
);
CREATE INDEX ON table_event ("createdAt");

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'History is permanent: % on % is refused', TG_OP, TG_TABLE_NAME;
END $$;

CREATE TRIGGER permanent BEFORE UPDATE OR DELETE OR TRUNCATE ON rule_version EXECUTE FUNCTION refuse_change();
CREATE TRIGGER permanent BEFORE UPDATE OR DELETE OR TRUNCATE ON status_change EXECUTE FUNCTION refuse_change();
CREATE TRIGGER permanent BEFORE UPDATE OR DELETE OR TRUNCATE ON bet EXECUTE FUNCTION refuse_change();
CREATE TRIGGER permanent BEFORE UPDATE OR DELETE OR TRUNCATE ON settlement EXECUTE FUNCTION refuse_change();
CREATE TRIGGER permanent BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_entry EXECUTE FUNCTION refuse_change();
CREATE TRIGGER permanent BEFORE DELETE OR TRUNCATE ON account EXECUTE FUNCTION refuse_change();
CREATE TRIGGER permanent BEFORE DELETE OR TRUNCATE ON game_table EXECUTE FUNCTION refuse_change();
CREATE TRIGGER permanent BEFORE DELETE OR TRUNCATE ON shoe EXECUTE FUNCTION refuse_change();
CREATE TRIGGER permanent BEFORE DELETE OR TRUNCATE ON round EXECUTE FUNCTION refuse_change();
CREATE TRIGGER permanent BEFORE DELETE OR TRUNCATE ON wallet_transaction EXECUTE FUNCTION refuse_change();
CREATE TRIGGER permanent BEFORE UPDATE OR TRUNCATE ON journal EXECUTE FUNCTION refuse_change();
CREATE TRIGGER committed BEFORE UPDATE OF commitment ON shoe EXECUTE FUNCTION refuse_change();

CREATE TRIGGER finished AFTER UPDATE ON shoe
  FOR EACH ROW WHEN (OLD.status <> 'active') EXECUTE FUNCTION refuse_change();
CREATE TRIGGER finished AFTER UPDATE ON round
  FOR EACH ROW WHEN (OLD.status <> 'open') EXECUTE FUNCTION refuse_change();
CREATE TRIGGER finished AFTER UPDATE ON wallet_transaction
  FOR EACH ROW WHEN (OLD.status <> 'pending') EXECUTE FUNCTION refuse_change();
