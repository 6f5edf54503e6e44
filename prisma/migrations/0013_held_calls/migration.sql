-- Every token carries this value, and `baccarat recover` replaces it. It is null until the first recovery.
ALTER TABLE installation ADD COLUMN "recoveryId" uuid;

ALTER TABLE wallet_transaction
  -- Set by `baccarat recover` on a pending call, which is then not sent until the operator releases it.
  ADD COLUMN "heldAt" timestamptz(3),
  -- True from the start of an attempt until its outcome is stored.
  ADD COLUMN "inFlight" boolean NOT NULL DEFAULT false,
  -- True on a call that the wallet confirmed after it had been resolved by hand.
  ADD COLUMN "wasResolved" boolean NOT NULL DEFAULT false;

-- The dispatcher's queues leave out held calls, so that no claim walks past them.
DROP INDEX wallet_transaction_unsent_idx, wallet_transaction_retries_idx;
CREATE INDEX wallet_transaction_unsent_idx ON wallet_transaction (coalesce("brandId", ''), "dueAt")
  WHERE status = 'pending' AND kind <> 'debit' AND attempts = 0 AND "heldAt" IS NULL;
CREATE INDEX wallet_transaction_retries_idx ON wallet_transaction (coalesce("brandId", ''), "dueAt")
  WHERE status = 'pending' AND kind <> 'debit' AND attempts > 0 AND "heldAt" IS NULL;
CREATE INDEX wallet_transaction_held_idx ON wallet_transaction ("createdAt", id) WHERE "heldAt" IS NOT NULL;

-- A finished call may now change in one way: the wallet's confirmation replaces a resolution by hand.
DROP TRIGGER finished ON wallet_transaction;
CREATE TRIGGER finished AFTER UPDATE ON wallet_transaction
  FOR EACH ROW WHEN (OLD.status <> 'pending' AND NOT (
    OLD.status = 'resolved' AND NEW.status = 'confirmed' AND NEW."wasResolved"
    AND to_jsonb(NEW) - '{status,wasResolved,finishedAt,lastError}'::text[]
      = to_jsonb(OLD) - '{status,wasResolved,finishedAt,lastError}'::text[]))
  EXECUTE FUNCTION refuse_change();

-- The rounds that were still open after a recovery, because they wait for a beacon.
CREATE TABLE held_round (id uuid PRIMARY KEY);

-- The credits of such a round are held in the transaction that makes them. The trigger is deferred, because a round
-- is written before its credits. A solo round is never updated, so solo play does not run it.
CREATE FUNCTION hold_calls_of_round() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM held_round WHERE id = NEW.id;
  IF FOUND THEN
    UPDATE wallet_transaction SET "heldAt" = clock_timestamp()
    WHERE "roundId" = NEW.id AND status = 'pending' AND "roundClosed";
  END IF;
  RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER hold_calls AFTER UPDATE ON round DEFERRABLE INITIALLY DEFERRED
  FOR EACH ROW WHEN (NEW.status <> 'open') EXECUTE FUNCTION hold_calls_of_round();
