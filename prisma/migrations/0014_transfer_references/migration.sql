-- Finds an account's earlier transfer with a reference, however many other accounts have used that reference.
CREATE INDEX transfer_account_reference ON ledger_entry ("accountId", reference, id) WHERE reference IS NOT NULL;
