-- The brands whose accounts may play at a table, or null for everybody. It is JSON because Prisma reads a null array as empty.
ALTER TABLE game_table ADD COLUMN "brandIds" jsonb CHECK (jsonb_typeof("brandIds") = 'array');

ALTER TABLE brand ADD COLUMN status text NOT NULL DEFAULT 'active' CHECK (status IN ('active', 'suspended'));
CREATE INDEX suspended_brands ON brand (id) WHERE status = 'suspended';
