-- A session's bets are read a page at a time. A bet without a session adds nothing to this index.
CREATE INDEX bet_session ON bet ("sessionId", id) WHERE "sessionId" IS NOT NULL;

-- A repeat of a wallet call must have the body of its first attempt. These calls were first sent without `bets` and
-- `reason`, or a rollback's `tableId`. No row is ever added later.
CREATE TABLE short_wallet_call (id uuid PRIMARY KEY);
INSERT INTO short_wallet_call
  SELECT id FROM wallet_transaction WHERE status = 'pending' AND kind <> 'debit' AND attempts > 0;
