CREATE TABLE wallets (owner integer PRIMARY KEY, cents bigint NOT NULL);
INSERT INTO wallets SELECT generate_series(1, 10000), 1000000000000;
ANALYZE wallets;

CREATE TABLE answers (request uuid PRIMARY KEY, body jsonb NOT NULL);

CREATE TABLE hands (hand uuid PRIMARY KEY, owner integer NOT NULL REFERENCES wallets, cards jsonb NOT NULL);
CREATE INDEX ON hands (owner);

CREATE TABLE stakes (stake uuid PRIMARY KEY, hand uuid NOT NULL REFERENCES hands, spot text NOT NULL, cents bigint NOT NULL);
CREATE INDEX ON stakes (hand);

CREATE TABLE results (stake uuid PRIMARY KEY REFERENCES stakes, cents bigint NOT NULL);

CREATE TABLE movements (place bigserial PRIMARY KEY, owner integer NOT NULL, stake uuid NOT NULL, cents bigint NOT NULL);
CREATE INDEX ON movements (owner, place);
