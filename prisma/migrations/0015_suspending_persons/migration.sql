-- Null while the account is active.
ALTER TABLE account ADD COLUMN "isSuspendedByHouse" boolean;

-- A stored suspension is the house's unless a key of the account's brand made it. A key works for up to two seconds
-- after it is revoked, and then a key in the settings may take its name.
UPDATE account SET "isSuspendedByHouse" = NOT EXISTS (
  SELECT FROM api_key WHERE api_key.id = latest."by" AND api_key."brandId" = account."brandId"
    AND latest."createdAt" BETWEEN api_key."createdAt" AND coalesce("revokedAt" + interval '2 seconds', 'infinity'))
FROM (
  SELECT DISTINCT ON ("accountId") "accountId", "by", "createdAt" FROM status_change
  WHERE after = 'suspended' ORDER BY "accountId", "createdAt" DESC, id DESC) latest
WHERE account.id = latest."accountId" AND status = 'suspended';

CREATE INDEX suspended_persons ON account ("externalId") WHERE status = 'suspended' AND "externalId" IS NOT NULL;

-- The house's suspension of one account holds for the person's other suspended accounts too.
UPDATE account SET "isSuspendedByHouse" = true FROM account other
WHERE account.status = 'suspended' AND NOT account."isSuspendedByHouse"
  AND other."isSuspendedByHouse" AND other."externalId" = account."externalId" AND other."brandId" = account."brandId";

CREATE INDEX active_sessions ON session ("accountId") WHERE "endedAt" IS NULL;
CREATE INDEX wallet_tokens_to_drop ON session (id) WHERE "endedAt" IS NOT NULL AND "sealedWalletToken" IS NOT NULL;
