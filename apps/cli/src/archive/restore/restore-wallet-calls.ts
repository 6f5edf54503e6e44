import { firstIdAt } from '#api/database/ids';
import { IS_NOT_NEEDED } from '../delete/delete-wallet-calls.js';
import type { PartPlan } from '../manifest.js';
import type { ArchiveRun } from '../run.js';
import type { Inserter } from './inserter.js';
import type { PartReader } from './part-reader.js';
import type { RestoringScope } from './restoring-scope.js';

/** A round has its id before any of its calls is made. This much is allowed for a clock that was set back in between. */
const CLOCK_ALLOWANCE_MS = 3_600_000;

const NEEDED_CALLS = `
  SELECT id FROM json_populate_recordset(NULL::wallet_transaction, $2) call WHERE NOT (${IS_NOT_NEEDED})`;

/**
 * Restores the wallet calls that finished from the new cut on, and the earlier ones that belong with them or with a
 * restored round. It takes the parts newest first, so of a call that was resolved and later confirmed, the later row wins.
 */
export class WalletCallRestorer {
  private lowestRoundId: string | undefined;

  constructor(
    private readonly run: ArchiveRun,
    private readonly inserter: Inserter,
    private readonly scope: RestoringScope,
  ) {}

  /** Makes it look back as far as this round can have calls. */
  reachBackTo(roundId: string | undefined): void {
    if (roundId !== undefined && roundId <= (this.lowestRoundId ?? roundId)) this.lowestRoundId = roundId;
  }

  needs({ to }: PartPlan): boolean {
    if (this.lowestRoundId === undefined) return false;
    return this.lowestRoundId < firstIdAt(new Date(Date.parse(to) + CLOCK_ALLOWANCE_MS));
  }

  /** The part's rounds and bets must be back already. */
  async restore(reader: PartReader): Promise<void> {
    const { since } = this.scope;
    for await (const page of reader.rows('wallet_transaction')) {
      const calls = page.filter(({ finishedAt }) => (finishedAt as string) >= since);
      for (const { roundId } of calls) this.reachBackTo(roundId);
      await this.inserter.addRows('wallet_transaction', calls);
    }
    if (reader.part.number > this.scope.part.number) return;

    for await (const page of reader.rows('wallet_transaction')) {
      const calls = page.filter(({ finishedAt }) => (finishedAt as string) < since);
      const needed = await this.run.read<{ id: string }>(NEEDED_CALLS, [since, JSON.stringify(calls)]);
      const ids = new Set(needed.map(({ id }) => id));
      await this.inserter.addRows(
        'wallet_transaction',
        calls.filter(({ id }) => ids.has(id)),
      );
    }
  }
}
