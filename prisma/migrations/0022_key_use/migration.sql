-- When each key, and a token that ends with it, was last used. The audit log does not record this, so it is kept apart
-- from api_key, whose rows the verifier compares with the log.
CREATE TABLE api_key_use (
  "keyName" text PRIMARY KEY,
  "lastUsedAt" timestamptz(3),
  "tokenLastUsedAt" timestamptz(3)
);
