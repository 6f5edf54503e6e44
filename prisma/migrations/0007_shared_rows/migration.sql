-- A brand's list of shoes or rounds is merged from its own and these. Solo play adds nothing to them.
CREATE INDEX shared_shoes ON shoe (id) WHERE "accountId" IS NULL;
CREATE INDEX shared_rounds ON round (id) WHERE "accountId" IS NULL;
