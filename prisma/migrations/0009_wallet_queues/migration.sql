-- Each wallet has its own queue of credits and rollbacks, so that no claim walks past another wallet's backlog.
-- The indexes by "dueAt" alone go, or the planner could still choose them.
CREATE INDEX wallet_transaction_unsent_idx ON wallet_transaction (coalesce("brandId", ''), "dueAt")
  WHERE status = 'pending' AND kind <> 'debit' AND attempts = 0;
CREATE INDEX wallet_transaction_retries_idx ON wallet_transaction (coalesce("brandId", ''), "dueAt")
  WHERE status = 'pending' AND kind <> 'debit' AND attempts > 0;
DROP INDEX "wallet_transaction_dueAt_idx1", "wallet_transaction_dueAt_idx2";
