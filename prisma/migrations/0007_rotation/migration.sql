-- "previousKeyCheck" is set while something may still be sealed under the master key that was replaced.
ALTER TABLE installation ADD COLUMN "previousKeyCheck" text, ADD COLUMN "rotatedAt" timestamptz(3);
