-- A write declares its instance's format in baccarat.format, and asks for the identity before it changes anything.
-- Refusing it here stops every instance whose format is below installation.format, so a later release has only to
-- raise that number. Reads declare no format. Instances of format 1 declare none either: database_identity stops them.
CREATE OR REPLACE FUNCTION current_identity() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  IF current_setting('baccarat.format', true) <> '' THEN
    PERFORM refuse_older_instance();
  END IF;
  RETURN concat_ws('/',
    (pg_control_system()).system_identifier,
    left(pg_walfile_name(pg_current_wal_lsn()), 8),
    (SELECT oid FROM pg_database WHERE datname = current_database()),
    to_regclass('shoe')::oid,
    nullif(current_setting('neon.timeline_id', true), ''));
END $$;

-- Migrations build their indexes themselves. This finishes the builds that an interrupted start left waiting.
DO $$
DECLARE
  waiting text;
BEGIN
  FOR waiting IN
    SELECT statement FROM index_change, unnest(statements) WITH ORDINALITY step (statement, place) ORDER BY id, place
  LOOP
    EXECUTE replace(waiting, ' INDEX CONCURRENTLY ', ' INDEX ');
  END LOOP;
END $$;
DROP TABLE index_change;
