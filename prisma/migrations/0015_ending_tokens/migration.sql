-- An operator key of the settings, from the first start with it until no instance has it any more. A key that comes
-- back gets a new row, so its earlier sessions and tokens stay ended.
CREATE TABLE operator_key (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  name text NOT NULL,
  fingerprints text[] NOT NULL,
  "missedAt" timestamptz(3),
  "endedAt" timestamptz(3)
);

ALTER TABLE session ADD COLUMN "operatorKeyId" uuid;

-- Earlier releases stored only the name of a session's key. The first instance with that name adds the fingerprint.
WITH live AS (
  SELECT id, "by" FROM session WHERE "endedAt" IS NULL AND "by" IS NOT NULL AND NOT EXISTS (
    SELECT FROM api_key WHERE api_key.id = "by" AND ("revokedAt" IS NULL OR "revokedAt" >= "startedAt"))
), named AS (
  INSERT INTO operator_key (name, fingerprints) SELECT DISTINCT "by", '{}'::text[] FROM live RETURNING id, name
)
UPDATE session SET "operatorKeyId" = named.id FROM live JOIN named ON name = live."by" WHERE session.id = live.id;

CREATE INDEX ON session ("operatorKeyId") WHERE "endedAt" IS NULL AND "operatorKeyId" IS NOT NULL;
