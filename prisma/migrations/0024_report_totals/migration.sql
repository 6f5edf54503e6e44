-- Totals for the reports of revenue and of return to player. A background loop fills them, so play never touches them.

-- The totals count each round whose last deal, void or abandonment is a record below this index.
CREATE TABLE totals_cursor (
  id boolean PRIMARY KEY DEFAULT true CHECK (id),
  "nextIndex" bigint NOT NULL DEFAULT 0
);
INSERT INTO totals_cursor DEFAULT VALUES;
CREATE TRIGGER permanent BEFORE DELETE OR TRUNCATE ON totals_cursor EXECUTE FUNCTION refuse_change();

-- Totals are kept by slices of time. A slice starts at each quarter of an hour, and at each of these cuts of the archive.
CREATE TABLE totals_split (at timestamptz(3) PRIMARY KEY);

CREATE TABLE revenue_total (
  "startsAt" timestamptz(3) NOT NULL,
  "tableId" text COLLATE "C" NOT NULL,
  -- The empty text stands for the house's own accounts.
  "brandId" text COLLATE "C" NOT NULL,
  currency text NOT NULL,
  bets bigint NOT NULL,
  stakes numeric NOT NULL,
  payouts numeric NOT NULL,
  refunds numeric NOT NULL,
  commission numeric NOT NULL,
  PRIMARY KEY ("startsAt", "tableId", "brandId", currency)
);

CREATE TABLE return_total (
  -- The empty text stands for all accounts together. Brands share rounds, so their lines cannot be added up.
  "brandId" text COLLATE "C" NOT NULL,
  "startsAt" timestamptz(3) NOT NULL,
  "tableId" text COLLATE "C" NOT NULL,
  "rulesVersion" integer NOT NULL,
  type text COLLATE "C" NOT NULL,
  currency text NOT NULL,
  rounds bigint NOT NULL,
  bets bigint NOT NULL,
  turnover numeric NOT NULL,
  payouts numeric NOT NULL,
  "stakesSquared" numeric NOT NULL,
  "stakesCubed" numeric NOT NULL,
  "largestStake" numeric NOT NULL,
  "roundingLoss" numeric NOT NULL,
  PRIMARY KEY ("startsAt", "brandId", "tableId", "rulesVersion", type, currency)
);
