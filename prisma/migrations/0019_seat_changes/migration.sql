-- Which accounts and tables each recent transaction changed, so that instances read only the seats that changed.
-- A crash or a failover may empty it: an instance reads all its seats again whenever the server has restarted.
CREATE UNLOGGED TABLE seat_change (
  "transactionId" bigint PRIMARY KEY,
  "accountIds" text[] NOT NULL,
  "tableIds" text[] NOT NULL
);

-- Balances can be stored out of order, and the one that the wallet reported last must win.
ALTER TABLE wallet_balance ADD COLUMN "reportedAt" timestamptz(6);
