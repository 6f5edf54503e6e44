-- Instances of format 1 may still be playing. They insert with SELECT *, so the columns added to their rows take null.

-- 1 until `baccarat upgrade` has run. A new database starts at the newest.
ALTER TABLE installation ADD COLUMN format integer NOT NULL DEFAULT 1;

-- What database_identity() was. Only instances of format 1 call that, in every write, so it is where they are stopped.
CREATE FUNCTION current_identity() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN concat_ws('/',
    (pg_control_system()).system_identifier,
    left(pg_walfile_name(pg_current_wal_lsn()), 8),
    (SELECT oid FROM pg_database WHERE datname = current_database()),
    to_regclass('shoe')::oid);
END $$;

CREATE FUNCTION refuse_older_instance() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF (SELECT format FROM installation) > coalesce(nullif(current_setting('baccarat.format', true), ''), '1')::integer THEN
    RAISE EXCEPTION 'The database was upgraded. Replace this instance with a newer version.' USING ERRCODE = '55000';
  END IF;
END $$;

CREATE OR REPLACE FUNCTION database_identity() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  PERFORM refuse_older_instance();
  RETURN current_identity();
END $$;

-- Claiming a call to the wallet is the one write of consequence that does not ask for the identity.
CREATE FUNCTION refuse_older_claim() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM refuse_older_instance();
  RETURN NULL;
END $$;
CREATE TRIGGER upgraded BEFORE UPDATE OF attempts ON wallet_transaction EXECUTE FUNCTION refuse_older_claim();

-- For the cap on what one account has in flight or awaiting rollback.
CREATE INDEX wallet_transaction_pending_idx ON wallet_transaction ("accountId", kind) WHERE status = 'pending';

-- Proves that the service wrote the fact. Null from an instance of format 1.
ALTER TABLE journal ADD COLUMN seal text;

-- Null on a solo round, and on a round that opened before the upgrade.
ALTER TABLE round ADD COLUMN totals json;

-- A write names all of a row's columns, so the commitment is now guarded by its value.
DROP TRIGGER committed ON shoe;
CREATE TRIGGER committed AFTER UPDATE ON shoe
  FOR EACH ROW WHEN (OLD.commitment <> NEW.commitment) EXECUTE FUNCTION refuse_change();

-- An abandoned shoe has no seed to show, and its round no key. The rows that exist met stricter checks.
ALTER TABLE shoe DROP CONSTRAINT shoe_check, ADD CONSTRAINT shoe_check CHECK (
  num_nonnulls(seed, "finishedAt", "finishCause")
    = CASE WHEN status = 'active' THEN 0 WHEN "finishCause" = 'abandoned' THEN 2 ELSE 3 END) NOT VALID;
ALTER TABLE round DROP CONSTRAINT round_check, ADD CONSTRAINT round_check CHECK (CASE status
  WHEN 'open' THEN num_nonnulls(key, "finishedAt", cards, winner, "voidCause") = 0
  WHEN 'settled' THEN num_nulls(key, "finishedAt", cards, winner) = 0 AND "voidCause" IS NULL
  WHEN 'void' THEN num_nulls("finishedAt", "voidCause") = 0 AND cards IS NULL AND (key IS NULL) = ("voidCause" = 'abandoned')
  ELSE false END) NOT VALID;
