-- The run of the database server in which the shoe started. A shoe takes bets in that run only.
-- It is null on the shoes of earlier versions, so they take no more bets.
ALTER TABLE shoe ADD COLUMN "serverRun" text;
