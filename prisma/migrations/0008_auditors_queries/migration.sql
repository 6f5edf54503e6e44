-- Indexes for auditors' queries. A solo round enters only the last two.

CREATE INDEX transfer_id ON ledger_entry (id) WHERE kind IN ('deposit', 'withdrawal', 'adjustment');
CREATE INDEX transfer_kind ON ledger_entry (kind, id) WHERE kind IN ('deposit', 'withdrawal', 'adjustment');
CREATE INDEX transfer_account ON ledger_entry ("accountId", id) WHERE kind IN ('deposit', 'withdrawal', 'adjustment');
CREATE INDEX transfer_brand ON ledger_entry ("brandId", id)
  WHERE kind IN ('deposit', 'withdrawal', 'adjustment') AND "brandId" IS NOT NULL;
CREATE INDEX transfer_reference ON ledger_entry (reference, id) WHERE reference IS NOT NULL;

-- A pattern, unlike a cast to JSON, cannot fail and so hold up the log.
CREATE INDEX log_entry_account ON log_entry (substring(record FROM '"accountId":"([^"]+)"'), index)
  WHERE type <> 'solo-round';

-- These have no id, so equal values share an entry and a row adds about seven bytes. They serve a large win or
-- a rare currency, whose few rows are then sorted. The planner needs fine statistics to know that a win is rare.
CREATE INDEX ON settlement (payout) WHERE payout > 0;
CREATE INDEX ON bet (currency);
ALTER TABLE settlement ALTER payout SET STATISTICS 1000;
