-- How much of history `baccarat archive` has moved out. Only that command and `archive restore` change the row.
CREATE TABLE archive (
  id boolean PRIMARY KEY DEFAULT true CHECK (id),
  "archivedBefore" timestamptz(3),
  -- log_entry has every record from this index on. It is the last record that was logged before "archivedBefore".
  "firstIndex" bigint NOT NULL DEFAULT 0,
  -- How many of the archive's parts have been compared with this database, and the digest of their files.
  parts integer NOT NULL DEFAULT 0,
  digest text,
  -- Rises whenever "archivedBefore" moves, so that a reader can tell that rows may have come or gone meanwhile.
  generation integer NOT NULL DEFAULT 0,
  -- The run of either command that started last. An earlier run can change nothing more.
  "runId" uuid
);
INSERT INTO archive DEFAULT VALUES;
CREATE TRIGGER permanent BEFORE DELETE OR TRUNCATE ON archive EXECUTE FUNCTION refuse_change();

-- The leaf hashes of archived records, 32 bytes each, without a gap from index 0. Hashes do not compress.
CREATE TABLE log_leaves (
  "firstIndex" bigint PRIMARY KEY,
  hashes bytea NOT NULL CHECK (length(hashes) > 0 AND length(hashes) % 32 = 0)
);
ALTER TABLE log_leaves ALTER hashes SET STORAGE PLAIN;
CREATE TRIGGER permanent BEFORE UPDATE OR DELETE OR TRUNCATE ON log_leaves EXECUTE FUNCTION refuse_change();

-- History may now be deleted in one way: by a transaction that names the newest run of `baccarat archive`.
CREATE FUNCTION refuse_change_unless_archiving() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'DELETE' AND (SELECT "runId"::text FROM archive) = current_setting('baccarat.archive_run', true) THEN
    RETURN NULL;
  END IF;
  RAISE EXCEPTION 'History is permanent: % on % is refused', TG_OP, TG_TABLE_NAME;
END $$;

-- Even that transaction may delete only rows from before the cut. The argument is the condition that they must meet.
CREATE FUNCTION refuse_unless_archived() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  has_other_row boolean;
BEGIN
  EXECUTE format('SELECT EXISTS (SELECT FROM deleted, archive WHERE (%s) IS NOT TRUE)', TG_ARGV[0]) INTO has_other_row;
  IF has_other_row THEN
    RAISE EXCEPTION 'History is permanent: a row of % that is not archived cannot be deleted', TG_TABLE_NAME;
  END IF;
  RETURN NULL;
END $$;

DROP TRIGGER permanent ON round;
CREATE TRIGGER permanent BEFORE DELETE OR TRUNCATE ON round EXECUTE FUNCTION refuse_change_unless_archiving();
CREATE TRIGGER archived AFTER DELETE ON round REFERENCING OLD TABLE AS deleted
  EXECUTE FUNCTION refuse_unless_archived('"finishedAt" < "archivedBefore"');

DROP TRIGGER permanent ON bet;
CREATE TRIGGER permanent BEFORE UPDATE OR DELETE OR TRUNCATE ON bet EXECUTE FUNCTION refuse_change_unless_archiving();
CREATE TRIGGER archived AFTER DELETE ON bet REFERENCING OLD TABLE AS deleted
  EXECUTE FUNCTION refuse_unless_archived('"placedAt" < "archivedBefore"');

DROP TRIGGER permanent ON settlement;
CREATE TRIGGER permanent BEFORE UPDATE OR DELETE OR TRUNCATE ON settlement EXECUTE FUNCTION refuse_change_unless_archiving();
CREATE TRIGGER archived AFTER DELETE ON settlement REFERENCING OLD TABLE AS deleted
  EXECUTE FUNCTION refuse_unless_archived('"settledAt" < "archivedBefore"');

DROP TRIGGER permanent ON ledger_entry;
CREATE TRIGGER permanent BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_entry EXECUTE FUNCTION refuse_change_unless_archiving();
CREATE TRIGGER archived AFTER DELETE ON ledger_entry REFERENCING OLD TABLE AS deleted
  EXECUTE FUNCTION refuse_unless_archived('"createdAt" < "archivedBefore" AND reference IS NULL');

DROP TRIGGER permanent ON wallet_transaction;
CREATE TRIGGER permanent BEFORE DELETE OR TRUNCATE ON wallet_transaction EXECUTE FUNCTION refuse_change_unless_archiving();
CREATE TRIGGER archived AFTER DELETE ON wallet_transaction REFERENCING OLD TABLE AS deleted
  EXECUTE FUNCTION refuse_unless_archived('"finishedAt" < "archivedBefore" AND status <> ''pending''');

DROP TRIGGER permanent ON log_entry;
CREATE TRIGGER permanent BEFORE UPDATE OR DELETE OR TRUNCATE ON log_entry EXECUTE FUNCTION refuse_change_unless_archiving();
CREATE TRIGGER archived AFTER DELETE ON log_entry REFERENCING OLD TABLE AS deleted
  EXECUTE FUNCTION refuse_unless_archived('index < "firstIndex"');
