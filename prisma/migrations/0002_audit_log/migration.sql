-- The tree's right edge and its signed checkpoint. Only the sequencer locks this row; no bet waits for it.
CREATE TABLE log_head (
  id boolean PRIMARY KEY DEFAULT true CHECK (id),
  origin text NOT NULL,
  size bigint NOT NULL,
  edge text[] NOT NULL,
  "loggedAt" timestamptz(3) NOT NULL,
  checkpoint text NOT NULL
);

-- "record" is the canonical JSON that was hashed. The other columns only serve to find it:
-- the subject is its round, or else its shoe, or a hash of its table and rule version.
CREATE TABLE log_entry (
  index bigint PRIMARY KEY,
  "subjectId" uuid,
  type text COLLATE "C" NOT NULL,
  record text NOT NULL
);
CREATE INDEX ON log_entry ("subjectId", index) WHERE "subjectId" IS NOT NULL;
CREATE INDEX ON log_entry (type, index);

-- Hashes of complete subtrees. The lowest levels are left out and recomputed from the records.
CREATE TABLE log_node (
  level integer NOT NULL,
  position bigint NOT NULL,
  hash text NOT NULL,
  PRIMARY KEY (level, position)
);

CREATE TRIGGER permanent BEFORE UPDATE OR DELETE OR TRUNCATE ON log_entry EXECUTE FUNCTION refuse_change();
CREATE TRIGGER permanent BEFORE UPDATE OR DELETE OR TRUNCATE ON log_node EXECUTE FUNCTION refuse_change();
CREATE TRIGGER permanent BEFORE DELETE OR TRUNCATE ON log_head EXECUTE FUNCTION refuse_change();
CREATE TRIGGER only_grows AFTER UPDATE ON log_head
  FOR EACH ROW WHEN (NEW.size < OLD.size) EXECUTE FUNCTION refuse_change();
