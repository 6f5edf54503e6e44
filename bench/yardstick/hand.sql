-- The least that a round of two bets must write, as one statement and one commit:
-- its idempotency key, a balance, the round, two bets, two settlements and four ledger entries.
\set owner random(1, 10000)
WITH paid AS (
  UPDATE wallets SET cents = cents + 100 WHERE owner = :owner AND cents >= 200 RETURNING owner
), answered AS (
  INSERT INTO answers VALUES (gen_random_uuid(), '{"cards": ["7H", "KC", "AS", "5D"]}') RETURNING body
), dealt AS (
  INSERT INTO hands SELECT gen_random_uuid(), owner, body FROM paid CROSS JOIN answered RETURNING hand
), staked AS (
  INSERT INTO stakes SELECT gen_random_uuid(), hand, spot, 100
  FROM dealt CROSS JOIN (VALUES ('player'), ('tie')) spots (spot) RETURNING stake
), moved AS (
  INSERT INTO movements (owner, stake, cents) SELECT owner, stake, cents
  FROM paid CROSS JOIN staked CROSS JOIN (VALUES (-100), (200)) ways (cents)
)
INSERT INTO results SELECT stake, 200 FROM staked;
