import { Injectable } from '@nestjs/common';
import {
  type BetRequest,
  type Command,
  dealRound,
  finishOutdatedShoe,
  openRound,
  Refusal,
  soloBetRequest,
  soloHandRequest,
  type RoundRow,
  voidRound,
} from '#casino';
import {
  checkNotArchived,
  readUnlessArchived,
  refuseIfArchived,
  writeUnlessArchived,
} from '../auth/archived-rows.js';
import { accountOf, type Caller } from '../auth/caller.js';
import { findRoundsOpenAt } from '../auth/open-at-cut.js';
import { Reader } from '../auth/reader.js';
import { BetsService } from '../bets/bets.service.js';
import type { ArchiveCut } from '../database/archive-cut.js';
import { Database } from '../database/database.js';
import { actingAccountOf } from '../http/acting-account.js';
import { byId, type Page, Paging } from '../http/paging.js';
import { accountUnlessShared, readOwnAndShared } from '../shoes/own-and-shared.js';
import { changedRows } from '../writes/command-result.js';
import { Writer } from '../writes/writer.js';
import { NewHand, PlayedRound, SoloPlay } from './play-round.dto.js';
import { fromStoredHand, type StoredHand, toPlayedRound, toStoredHand } from './played-round.js';
import { readTotals } from './round-totals.js';
import { Round, RoundQuery } from './round.dto.js';
import { toRound } from './to-round.js';
import { RoundTotals } from './totals.dto.js';

@Injectable()
export class RoundsService {
  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly bets: BetsService,
  ) {}

  /** Plays a hand at a solo table in one command. The decision is in `solo-hands.ts` of `#casino`. */
  async playHand(
    { tableId, accountId: named, bets, clientSeed = '', rulesVersion, shoeId }: NewHand,
    caller: Caller,
  ): Promise<PlayedRound> {
    const accountId = await actingAccountOf(Reader.of(this.database, caller), named);
    const request = soloHandRequest({ tableId, accountId, bets, clientSeed, rulesVersion, shoeId });
    const fingerprint = ['play-hand', tableId, accountId, bets, clientSeed, rulesVersion, shoeId];
    return this.playSoloRound(request, shoeId, caller, fingerprint);
  }

  /** Plays a hand on a given shoe in one command. The decision is in `solo-rounds.ts` of `#casino`. */
  async playOnShoe(
    shoeId: string,
    { bets, clientSeed = '', rulesVersion }: SoloPlay,
    caller: Caller,
  ): Promise<PlayedRound> {
    // An API key bets for the shoe's owner. A shared table's shoe has no owner, and the decision refuses it.
    const accountId =
      accountOf(caller) ??
      (await Reader.of(this.database, caller).get('shoe', { id: shoeId })).accountId ??
      '';
    const request = soloBetRequest(shoeId, accountId, bets, clientSeed, rulesVersion);
    const fingerprint = ['play-solo', shoeId, bets, clientSeed, ...(rulesVersion ? [rulesVersion] : [])];
    return this.playSoloRound(request, shoeId, caller, fingerprint);
  }

  open(tableId: string, caller: Caller): Promise<Round> {
    return this.changeSharedRound(openRound(tableId), caller, ['open-round', tableId]);
  }

  deal(id: string, caller: Caller): Promise<Round> {
    return this.finishSharedRound(id, dealRound, caller, ['deal-round', id]);
  }

  void(id: string, reason: string, caller: Caller): Promise<Round> {
    return this.finishSharedRound(id, (round) => voidRound(round, reason), caller, [
      'void-round',
      id,
      reason,
    ]);
  }

  getTotals(reader: Reader, id: string): Promise<RoundTotals> {
    return readUnlessArchived(reader, 'round', id, () => readTotals(reader, id));
  }

  get(reader: Reader, id: string): Promise<Round> {
    return readUnlessArchived(reader, 'round', id, async () => {
      const row = await reader.get('round', { id });
      const round = toRound(row);
      if (row.accountId) round.bets = await this.bets.listInRounds(reader, [id], row.accountId);
      return round;
    });
  }

  list(reader: Reader, query: RoundQuery): Promise<Page<Round>> {
    const { tableId, shoeId, status, winner } = query;
    return reader.atCut(async (cut) => {
      const accountId = await accountUnlessShared(reader, query);
      await checkNotArchived(reader, cut, 'shoe', shoeId);
      // A shoe that was in play at the cut keeps all its rounds, because its later ones are checked against them.
      const isOwnOldShoe =
        accountId !== undefined &&
        shoeId !== undefined &&
        cut.coversId(shoeId) &&
        (await reader.first('shoe', { id: shoeId, accountId })) !== undefined;
      const isWholeShoe = shoeId !== undefined && (accountId === undefined || isOwnOldShoe);
      const paging = new Paging(query, { cut, isWhole: isWholeShoe || status === 'open' });

      const page =
        accountId === undefined || isOwnOldShoe
          ? await paging.pageAcrossCut(
              (time) => findRoundsOpenAt(reader, time),
              (part, ids) =>
                readOwnAndShared(reader, 'round', part, { tableId, shoeId, status, winner }, ids),
              byId,
            )
          : await this.pageOfAccount(reader, accountId, query, paging);
      const rounds = page.data.map(toRound);
      // The CSV has no column for bets.
      if (accountId !== undefined && query.format !== 'csv')
        await this.addBets(reader, cut, rounds, accountId);
      return { ...page, data: rounds };
    });
  }

  /** The account's bets lead to its rounds in order, however few of all the rounds those are. */
  private async pageOfAccount(
    reader: Reader,
    accountId: string,
    { tableId, shoeId, status, winner }: RoundQuery,
    paging: Paging,
  ): Promise<Page<RoundRow>> {
    const { order, take } = paging;
    const round = (tableId ?? shoeId ?? status ?? winner) ? { tableId, shoeId, status, winner } : undefined;
    const page = await paging.pageAcrossCut(
      (time) => findRoundsOpenAt(reader, time),
      (part, ids) =>
        reader.roundsWithBets({ accountId, roundId: { ...part.idRange(), in: ids }, round }, order, take),
      (id) => id,
    );
    const data = await reader.many('round', { where: { id: { in: page.data } }, orderBy: { id: order } });
    return { ...page, data };
  }

  /** An archived round is left without `bets`, since an empty list would say that it had none. */
  private async addBets(reader: Reader, cut: ArchiveCut, rounds: Round[], accountId: string): Promise<void> {
    const kept = rounds.filter(({ finishedAt }) => !cut.covers(finishedAt));
    const betsByRound = new Map(kept.map((each) => [each.id, (each.bets ??= [])]));
    for (const bet of await this.bets.listInRounds(reader, kept.map(byId), accountId))
      betsByRound.get(bet.roundId)?.push(bet);
  }

  private async playSoloRound(
    request: BetRequest,
    shoeId: string | undefined,
    caller: Caller,
    fingerprint: unknown[],
  ): Promise<PlayedRound> {
    const { accountId } = request.needs;
    const reader = Reader.of(this.database, caller);
    try {
      return await this.bets.placeBetRequest<PlayedRound>(request, caller, {
        fingerprint,
        toResponse: (result, funds) => toPlayedRound(result, accountId, funds),
        toStoredResponse: toStoredHand,
        fromStoredResponse: async (stored: StoredHand) =>
          fromStoredHand(
            stored,
            await this.get(reader, stored[0]),
            await reader.get('account', { id: accountId }),
          ),
      });
    } catch (error) {
      // The sweeper may not have reached this shoe yet. A client that looks for its live shoe must not find it again.
      if (shoeId && error instanceof Refusal && error.code === 'shoe-finished')
        await this.writer.executeAsService(finishOutdatedShoe(await reader.get('shoe', { id: shoeId })));
      throw error;
    }
  }

  private finishSharedRound(
    id: string,
    commandFor: (round: RoundRow) => Command,
    caller: Caller,
    fingerprint: unknown[],
  ): Promise<Round> {
    const reader = Reader.of(this.database, caller);
    return writeUnlessArchived(reader, 'round', id, async () =>
      this.changeSharedRound(commandFor(await reader.get('round', { id })), caller, fingerprint),
    );
  }

  private changeSharedRound(command: Command, caller: Caller, fingerprint: unknown[]): Promise<Round> {
    return this.writer.execute(command, caller, {
      fingerprint,
      toResponse: (result) => toRound(changedRows(result, 'round').at(-1) as RoundRow),
      fromStoredResponse: async (stored: Round) => {
        await refuseIfArchived(Reader.of(this.database, caller), 'round', stored.id);
        // A stored response may lack `beacon`.
        return { ...stored, beacon: stored.beacon ?? null };
      },
    });
  }
}
