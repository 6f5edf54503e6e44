// Checks of what the database carries over the cut, which a replay from the cut takes on trust.
import type { Query } from '#api/database/query';
import { quoted } from '#audit-log';
import type { Retention } from '../retention.js';

const LISTED = 'LIMIT 5';

const WRONG_BALANCES = `
  SELECT id, balance, "ledgerSequence", expected.* FROM account
    LEFT JOIN LATERAL (
      SELECT sequence, "balanceAfter" FROM ledger_entry WHERE "accountId" = account.id ORDER BY sequence DESC LIMIT 1
    ) last ON true,
    LATERAL (
      SELECT coalesce(sequence, 0) AS "lastSequence",
        CASE WHEN sequence IS NOT NULL THEN "balanceAfter" WHEN wallet = 'internal' THEN 0 END AS "lastBalance"
    ) expected
  WHERE (balance, "ledgerSequence") IS DISTINCT FROM ("lastBalance", "lastSequence") ${LISTED}`;

// If the clock was set back, an account's last entry before the cut may follow its first one after the cut.
const WRONG_OPENINGS = `
  SELECT first."accountId" AS id, opening.sequence IS NULL AS "isMissing", first.sequence - 1 AS sequence FROM (
    SELECT "accountId", min(sequence) FILTER (WHERE "createdAt" >= $1) AS sequence,
      max(sequence) FILTER (WHERE "createdAt" < $1) AS "lastBefore"
    FROM ledger_entry GROUP BY 1
  ) bounds JOIN ledger_entry first USING ("accountId", sequence)
    LEFT JOIN ledger_entry opening ON opening."accountId" = first."accountId" AND opening.sequence = first.sequence - 1
  WHERE first.sequence > 1 AND CASE
    WHEN opening.sequence IS NULL THEN ("lastBefore" > first.sequence) IS NOT TRUE
    ELSE opening."balanceAfter" IS DISTINCT FROM first."balanceAfter" - first.amount
  END ${LISTED}`;

const WRONG_OPEN_STAKES = `
  SELECT account.id, "openStakes", coalesce(stakes, 0) AS stakes FROM account LEFT JOIN (
    SELECT bet."accountId" AS id, sum(amount)::bigint AS stakes FROM round JOIN bet ON "roundId" = round.id
    WHERE status = 'open' AND NOT EXISTS (SELECT FROM settlement WHERE "betId" = bet.id) GROUP BY 1
  ) open USING (id)
  WHERE "openStakes" <> coalesce(stakes, 0) ${LISTED}`;

const SHOES_WITHOUT_CONTEXT = `
  SELECT * FROM (
    SELECT id, rounds, (SELECT count(*) FROM round WHERE "shoeId" = shoe.id) AS stored,
      (SELECT bool_or(type = 'shoe-started') FROM log_entry WHERE "subjectId" = shoe.id) AS "hasStart"
    FROM shoe WHERE id = ANY ($1::uuid[])
  ) shoes WHERE stored <> rounds OR "hasStart" IS NOT TRUE ${LISTED}`;

type Found = Record<string, string | number | boolean | null>;

export async function findCarriedOverFaults(query: Query, retention: Retention): Promise<string[]> {
  const balances = await query<Found>(WRONG_BALANCES);
  const openings = await query<Found>(WRONG_OPENINGS, [retention.limits.before]);
  const stakes = await query<Found>(WRONG_OPEN_STAKES);
  const shoes = await query<Found>(SHOES_WITHOUT_CONTEXT, [[...retention.stayingShoes.keys()]]);
  return [
    ...balances.map(
      ({ id, balance, ledgerSequence, lastBalance, lastSequence }) =>
        `The row of account with id ${quoted(id)} has balance ${quoted(balance)} after entry ${quoted(ledgerSequence)}, ` +
        `but its ledger ends with ${quoted(lastBalance)} after entry ${quoted(lastSequence)}.`,
    ),
    ...openings.map(
      ({ id, sequence, isMissing }) =>
        `The row of ledger_entry with accountId ${quoted(id)} and sequence ${quoted(sequence)} ` +
        `${isMissing ? 'is missing' : 'has a balanceAfter that the next entry does not start from'}. It is the account's last before the cut.`,
    ),
    ...stakes.map(
      ({ id, openStakes, stakes }) =>
        `The row of account with id ${quoted(id)} has openStakes ${quoted(openStakes)}, but its open bets come to ${quoted(stakes)}.`,
    ),
    ...shoes.map(({ id, rounds, stored, hasStart }) =>
      hasStart
        ? `Shoe ${quoted(id)} stays, and has played ${quoted(rounds)} rounds, but round has ${quoted(stored)} rows of it.`
        : `Shoe ${quoted(id)} stays, but its shoe-started is missing from log_entry.`,
    ),
  ];
}
