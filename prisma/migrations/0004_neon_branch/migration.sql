-- Neon restores by making a new branch, which keeps all else that the identity holds. Neon calls a branch a timeline.
-- Other servers lack the setting, and concat_ws leaves a null out, so their identity stays as it was.
CREATE OR REPLACE FUNCTION current_identity() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN concat_ws('/',
    (pg_control_system()).system_identifier,
    left(pg_walfile_name(pg_current_wal_lsn()), 8),
    (SELECT oid FROM pg_database WHERE datname = current_database()),
    to_regclass('shoe')::oid,
    nullif(current_setting('neon.timeline_id', true), ''));
END $$;

UPDATE installation SET identity = concat_ws('/', identity, nullif(current_setting('neon.timeline_id', true), ''));
