import { piecesOf } from '#api/database/pieces';
import type { BetRow, SettlementRow } from '#casino';
import type { PartPlan } from '../manifest.js';
import { finalRowKeysOf, roundIdOf } from '../part-rows.js';
import type { ArchiveRun } from '../run.js';
import type { Inserter } from './inserter.js';
import { PAGE_SIZE, type PartReader } from './part-reader.js';
import type { RestoringScope } from './restoring-scope.js';
import { WantedRecords } from './wanted-records.js';

const MISSING_ROUNDS = `
  SELECT id FROM unnest($1::uuid[]) asked (id) WHERE (SELECT true FROM round WHERE id = asked.id) IS NULL`;

/**
 * Restores the records of the log, with their rounds, bets and settlements. It takes the parts newest first.
 *
 * The order is the reverse of that in which they are deleted: a shoe's end, its rounds, the other records, and the bets.
 * So wherever a run is killed, the deleting pass can find all that it left.
 */
export class RoundRestorer {
  /** The lowest id of any round that came back with its bets. */
  lowestRoundId: string | undefined;
  private readonly wanted: WantedRecords;
  /** A bet can be in a later part than its round. It then waits here, by its id, with its settlement. */
  private readonly waitingBets = new Map<string, BetRow>();
  private readonly waitingSettlements: SettlementRow[] = [];
  private recordsBetweenCuts = 0;

  constructor(
    private readonly run: ArchiveRun,
    private readonly inserter: Inserter,
    private readonly scope: RestoringScope,
    presentCut: string,
  ) {
    this.wanted = new WantedRecords(run.read, scope, presentCut);
  }

  needs(part: PartPlan): boolean {
    return part.end > this.scope.firstIndex || this.wanted.isAnyUnfinished;
  }

  async restore(reader: PartReader): Promise<void> {
    const { inserter, wanted } = this;
    for (const ends of piecesOf(await wanted.survey(reader), PAGE_SIZE)) await inserter.addEntries(ends);
    for await (const rounds of reader.rows('round')) {
      await inserter.addRows(
        'round',
        rounds.filter(({ shoeId }) => wanted.hasShoe(shoeId)),
      );
    }
    const betIds = await this.restoreRecords(reader);

    const [bets, settlements] = [[...this.waitingBets.values()], this.waitingSettlements.splice(0)];
    this.waitingBets.clear();
    for (const page of piecesOf(bets, PAGE_SIZE)) await this.addBets(page);
    for (const page of piecesOf(settlements, PAGE_SIZE)) await this.addSettlements(page);
    for await (const page of reader.rows('bet')) await this.addBets(page.filter(({ id }) => betIds.has(id)));
    for await (const page of reader.rows('settlement'))
      await this.addSettlements(page.filter(({ betId }) => betIds.has(betId)));
    wanted.forgetFrom(reader.previous?.end ?? 0);
  }

  /** Throws unless the log is now unbroken from the new cut on, and every bet has found its round. */
  checkComplete(): void {
    const missing = this.run.cut.firstIndex - this.scope.firstIndex - this.recordsBetweenCuts;
    if (missing !== 0) throw new Error(`The archive lacks ${missing} of the records that are to come back.`);
    const [bet] = this.waitingBets.values();
    if (bet)
      throw new Error(`Neither the archive nor the database has round ${bet.roundId} of bet ${bet.id}.`);
  }

  /** Returns the ids of the bets that come back with them. */
  private async restoreRecords(reader: PartReader): Promise<Set<string>> {
    const { run, scope, wanted } = this;
    const betIds = new Set<string>();
    for await (const page of reader.entries((entry) => wanted.has(entry))) {
      await this.inserter.addEntries(page);
      for (const { index } of page)
        if (index >= scope.firstIndex && index < run.cut.firstIndex) this.recordsBetweenCuts++;
      const records = page.filter((entry) => wanted.hasWithBets(entry)).map(({ record }) => record);
      for (const id of finalRowKeysOf(records).betIds) betIds.add(id);
      for (const id of records.map(roundIdOf))
        if (id !== null && id <= (this.lowestRoundId ?? id)) this.lowestRoundId = id;
    }
    return betIds;
  }

  private async addBets(bets: BetRow[]): Promise<void> {
    if (bets.length === 0) return;
    const roundIds = new Set(bets.map(({ roundId }) => roundId));
    const missing = await this.run.read<{ id: string }>(MISSING_ROUNDS, [[...roundIds]]);
    for (const { id } of missing) roundIds.delete(id);
    const ready: BetRow[] = [];
    for (const bet of bets) {
      if (roundIds.has(bet.roundId)) ready.push(bet);
      else this.waitingBets.set(bet.id, bet);
    }
    await this.inserter.addRows('bet', ready);
  }

  private async addSettlements(settlements: SettlementRow[]): Promise<void> {
    const ready: SettlementRow[] = [];
    for (const settlement of settlements)
      (this.waitingBets.has(settlement.betId) ? this.waitingSettlements : ready).push(settlement);
    await this.inserter.addRows('settlement', ready);
  }
}
