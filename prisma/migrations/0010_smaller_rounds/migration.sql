-- Entries that are added in the middle of an index leave its pages half empty. Solo rounds now come at the end of one.
CREATE INDEX log_entry_type ON log_entry (type, index) WHERE type <> 'solo-round';
CREATE INDEX log_entry_solo ON log_entry (index) WHERE type = 'solo-round';
DROP INDEX log_entry_type_index_idx;

-- A page of the three main bets is soon found in id order. Their entries need no id, and so share one key.
CREATE INDEX bet_side ON bet (type, id) WHERE type NOT IN ('player', 'banker', 'tie');
CREATE INDEX bet_main ON bet (type) WHERE type IN ('player', 'banker', 'tie');
DROP INDEX bet_type_id_idx;
CREATE INDEX settlement_side ON settlement (type, id) WHERE type NOT IN ('player', 'banker', 'tie');
CREATE INDEX settlement_main ON settlement (type) WHERE type IN ('player', 'banker', 'tie');
DROP INDEX settlement_type_id_idx;

-- Changes to the indexes of large tables wait here, to be made after their migration without locking out play.
CREATE TABLE index_change (
  id serial PRIMARY KEY,
  statements text[] NOT NULL
);
