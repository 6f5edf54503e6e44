-- Keys, brands, currencies, sessions and the beacon. Every column that is added to an older table takes null.

CREATE TABLE currency (
  id text COLLATE "C" PRIMARY KEY,
  exponent integer NOT NULL,
  play boolean NOT NULL,
  "createdAt" timestamptz(3) NOT NULL
);

CREATE TABLE brand (
  id text COLLATE "C" PRIMARY KEY,
  name text NOT NULL,
  "walletUrl" text,
  "sealedWalletSecrets" text,
  origins text[] NOT NULL,
  "createdAt" timestamptz(3) NOT NULL
);

-- The id is the key's name.
CREATE TABLE api_key (
  id text COLLATE "C" PRIMARY KEY,
  scopes text[] NOT NULL,
  "brandId" text COLLATE "C",
  "keyHash" text NOT NULL,
  "createdAt" timestamptz(3) NOT NULL,
  "revokedAt" timestamptz(3)
);

-- A session is guarded by its account's lock.
CREATE TABLE session (
  id uuid PRIMARY KEY,
  "accountId" text COLLATE "C" NOT NULL,
  "brandId" text COLLATE "C",
  "tableId" text COLLATE "C",
  locale text,
  "returnUrl" text,
  "lossLimit" bigint,
  "realityCheckSeconds" integer,
  "ttlSeconds" integer NOT NULL,
  "sealedWalletToken" text,
  "by" text,
  stakes bigint NOT NULL,
  returns bigint NOT NULL,
  "startedAt" timestamptz(3) NOT NULL,
  "expiresAt" timestamptz(3) NOT NULL,
  "endedAt" timestamptz(3)
) WITH (fillfactor = 70);
CREATE INDEX ON session ("accountId", id);
CREATE INDEX ON session ("brandId", id);
CREATE INDEX ON session ("expiresAt") WHERE "endedAt" IS NULL;
CREATE INDEX ON session ("by") WHERE "endedAt" IS NULL;

CREATE TRIGGER permanent BEFORE UPDATE OR DELETE OR TRUNCATE ON currency EXECUTE FUNCTION refuse_change();
CREATE TRIGGER permanent BEFORE DELETE OR TRUNCATE ON brand EXECUTE FUNCTION refuse_change();
CREATE TRIGGER permanent BEFORE DELETE OR TRUNCATE ON api_key EXECUTE FUNCTION refuse_change();
CREATE TRIGGER permanent BEFORE DELETE OR TRUNCATE ON session EXECUTE FUNCTION refuse_change();

-- What belongs to an account bears its brand, so that a brand's lists have indexes. The house's rows are not in them.
ALTER TABLE account ADD COLUMN "brandId" text COLLATE "C", ADD COLUMN "externalId" text COLLATE "C";
ALTER TABLE shoe ADD COLUMN "brandId" text COLLATE "C", ADD COLUMN retirement json;
ALTER TABLE round ADD COLUMN "brandId" text COLLATE "C", ADD COLUMN beacon json;
ALTER TABLE bet ADD COLUMN "brandId" text COLLATE "C", ADD COLUMN "sessionId" uuid;
ALTER TABLE settlement ADD COLUMN "brandId" text COLLATE "C";
ALTER TABLE ledger_entry ADD COLUMN "brandId" text COLLATE "C";
ALTER TABLE wallet_transaction ADD COLUMN "brandId" text COLLATE "C", ADD COLUMN "sessionId" uuid,
  DROP CONSTRAINT wallet_transaction_status_check,
  ADD CONSTRAINT wallet_transaction_status_check
    CHECK (status IN ('pending', 'confirmed', 'refused', 'rolled-back', 'resolved')) NOT VALID;

CREATE UNIQUE INDEX one_external_id ON account ("externalId", "brandId", currency) NULLS NOT DISTINCT
  WHERE "externalId" IS NOT NULL;
CREATE INDEX ON account ("brandId", "createdAt", id) WHERE "brandId" IS NOT NULL;
CREATE INDEX ON shoe ("brandId", id) WHERE "brandId" IS NOT NULL;
CREATE INDEX ON round ("brandId", id) WHERE "brandId" IS NOT NULL;
CREATE INDEX ON bet ("brandId", id) WHERE "brandId" IS NOT NULL;
CREATE INDEX ON settlement ("brandId", id) WHERE "brandId" IS NOT NULL;
CREATE INDEX ON wallet_transaction ("brandId", "createdAt", id) WHERE "brandId" IS NOT NULL;
