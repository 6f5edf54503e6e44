import { addGains, greatestWin, type Rules, type Wager } from '#baccarat';
import { type CurrencyTotals, Refusal, type RuleVersionRow } from '#casino';
import type { Reader } from '../auth/reader.js';
import type { RoundTotals } from './totals.dto.js';

// Winnings are rounded bet by bet, so only equal bets can be counted together.
const STANDING_BETS = `
  WITH standing AS (
    SELECT * FROM bet WHERE "roundId" = $1::uuid
      AND (SELECT "refundCause" FROM settlement WHERE "betId" = bet.id) IS DISTINCT FROM 'cancel'
  )
  SELECT currency, bettors, type, amount::float8, count(*)::integer
  FROM standing JOIN (SELECT currency, count(DISTINCT "accountId")::integer AS bettors FROM standing GROUP BY 1) crowd USING (currency)
  GROUP BY 1, 2, 3, 4`;

// A brand that has lost the table may see a round of its shoe whose rule version is hidden from it.
const RULES = 'SELECT rules FROM rule_version WHERE "tableId" = $1 AND version = $2';

/** Sums the bets of a stored round that has no totals. */
async function sumBets(
  reader: Reader,
  roundId: string,
  rules: Rules,
): Promise<Record<string, CurrencyTotals>> {
  const groups = await reader.sql<Wager & { currency: string; bettors: number; count: number }>(
    STANDING_BETS,
    roundId,
  );
  const byCurrency: Record<string, CurrencyTotals> = {};
  for (const { currency, bettors, type, amount, count } of groups) {
    const { stakes, gains } = (byCurrency[currency] ??= { bettors, stakes: {}, gains: {} });
    stakes[type] = (stakes[type] ?? 0) + amount * count;
    const sums = (gains[type] ??= {});
    for (const [outcome, gain] of Object.entries(addGains(rules, {}, [{ type, amount }], 1)[type] ?? {}))
      sums[outcome] = (sums[outcome] ?? 0) + gain * count;
  }
  return byCurrency;
}

export const toCurrencyTotals = (stored: Record<string, CurrencyTotals>, rules: Rules): RoundTotals['data'] =>
  Object.entries(stored)
    .map(([currency, { bettors, stakes, gains }]) => ({
      currency,
      bettors,
      stakes,
      greatestWin: greatestWin(rules, gains),
    }))
    .sort((a, b) => (a.currency < b.currency ? -1 : 1));

/** Totals span all brands, so the service reads the bets for itself. */
export async function readTotals(reader: Reader, id: string): Promise<RoundTotals> {
  const { tableId, accountId, rulesVersion: version, totals } = await reader.get('round', { id });
  if (accountId !== null)
    throw new Refusal('wrong-table-mode', 'Only a shared round has totals. Read a solo round for its bets.');
  const service = reader.forService();
  const [{ rules }] = (await service.sql(RULES, tableId, version)) as [Pick<RuleVersionRow, 'rules'>];
  return { data: toCurrencyTotals(totals?.currencies ?? (await sumBets(service, id, rules)), rules) };
}
