import type { Query } from '#api/database/query';
import type { LogRecord } from '#casino';
import { roundIdOf } from '../part-rows.js';
import type { DeletingScope } from './deleting-scope.js';

/** How much of a round the database still needs. With `records`, its bets and settlements may go. */
export type RoundNeed = 'everything' | 'records' | 'nothing';

const HAS_UNFINISHED_CALL = `(
  SELECT true FROM wallet_transaction WHERE "roundId" = asked.id AND (status = 'pending' OR "inFlight") LIMIT 1
) IS NOT NULL`;

const SOLO_ROUNDS_WITH_UNFINISHED_CALLS = `SELECT id FROM unnest($1::uuid[]) asked (id) WHERE ${HAS_UNFINISHED_CALL}`;

// The journal is read only for a round whose row has finished although its records have not, which is rare.
const IS_FINISH_IN_JOURNAL = `CASE WHEN last.type IN ('round-opened', 'bets-placed', 'bet-cancelled')
  THEN (SELECT true FROM journal WHERE strpos(fact, asked.id::text) > 0 LIMIT 1) END`;

// `$2` to `$4` are the scope's `before`, `end` and `firstIndex`. If the clock was set back, a round that finished
// before the cut can have a later bet, or records that are not in the archive or not even in the log.
const SHARED_ROUND_NEEDS = `
  SELECT id, CASE
      WHEN (SELECT ("finishedAt" < $2) IS NOT TRUE FROM round WHERE id = asked.id) OR last.index >= $3
        OR (SELECT true FROM bet WHERE "roundId" = asked.id AND "placedAt" >= $2 LIMIT 1)
        OR ${HAS_UNFINISHED_CALL} OR ${IS_FINISH_IN_JOURNAL} THEN 'everything'
      WHEN last.index >= $4 THEN 'records'
      ELSE 'nothing'
    END AS need
  FROM unnest($1::uuid[]) asked (id)
    LEFT JOIN LATERAL (
      SELECT index, type FROM log_entry WHERE "subjectId" BETWEEN asked.id AND asked.id
      ORDER BY "subjectId" DESC, index DESC LIMIT 1
    ) last ON true`;

/**
 * Finds out which rounds must stay. A round stays whole until it finished before the cut and the casino's wallet has
 * answered all its calls, whose bodies are made from its bets. Its records stay for as long as any of them does.
 */
export class RoundNeeds {
  /** A large round has records on many pages, and is looked up only for the first. */
  private needs = new Map<string, RoundNeed>();

  constructor(
    private readonly query: Query,
    private readonly scope: DeletingScope,
  ) {}

  /** Takes records that happened before the cut. Returns a need for each of their rounds but solo ones that need nothing. */
  async find(records: LogRecord[]): Promise<ReadonlyMap<string, RoundNeed>> {
    const needs = new Map<string, RoundNeed>();
    const [sharedIds, walletSoloIds] = [new Set<string>(), [] as string[]];
    for (const record of records) {
      const roundId = roundIdOf(record);
      if (roundId === null) continue;
      const known = this.needs.get(roundId);
      if (known) needs.set(roundId, known);
      else if (record.type !== 'solo-round') sharedIds.add(roundId);
      // An account in a casino's wallet has no balance here.
      else if (record.ledger[0]?.balanceAfter === null) walletSoloIds.push(roundId);
    }

    const { before, end, firstIndex } = this.scope;
    const [shared, waiting] = await Promise.all([
      this.query<{ id: string; need: RoundNeed }>(SHARED_ROUND_NEEDS, [
        [...sharedIds],
        before,
        end,
        firstIndex,
      ]),
      this.query<{ id: string }>(SOLO_ROUNDS_WITH_UNFINISHED_CALLS, [walletSoloIds]),
    ]);
    for (const { id, need } of shared) needs.set(id, need);
    for (const { id } of waiting) needs.set(id, 'everything');
    return (this.needs = needs);
  }
}
