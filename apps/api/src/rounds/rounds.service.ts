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
import { accountOf, type Caller } from '../auth/caller.js';
import { Reader } from '../auth/reader.js';
import { BetsService } from '../bets/bets.service.js';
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

  async deal(id: string, caller: Caller): Promise<Round> {
    const round = await Reader.of(this.database, caller).get('round', { id });
    return this.changeSharedRound(dealRound(round), caller, ['deal-round', id]);
  }

  async void(id: string, reason: string, caller: Caller): Promise<Round> {
    const round = await Reader.of(this.database, caller).get('round', { id });
    return this.changeSharedRound(voidRound(round, reason), caller, ['void-round', id, reason]);
  }

  getTotals(reader: Reader, id: string): Promise<RoundTotals> {
    return readTotals(reader, this.database.read, id);
  }

  async get(reader: Reader, id: string): Promise<Round> {
    const row = await reader.get('round', { id });
    const round = toRound(row);
    if (row.accountId) round.bets = await this.bets.listInRounds(reader, [id], row.accountId);
    return round;
  }

  async list(reader: Reader, query: RoundQuery): Promise<Page<Round>> {
    const { tableId, shoeId, status, winner } = query;
    const paging = new Paging(query);
    const accountId = await accountUnlessShared(reader, query);
    if (accountId !== undefined) return this.listOfAccount(reader, accountId, query, paging);

    const rows = await readOwnAndShared(reader, 'round', paging, { tableId, shoeId, status, winner });
    return paging.page(rows.map(toRound), byId);
  }

  /** The account's bets lead to its rounds in order, however few of all the rounds those are. */
  private async listOfAccount(
    reader: Reader,
    accountId: string,
    { tableId, shoeId, status, winner, format }: RoundQuery,
    paging: Paging,
  ): Promise<Page<Round>> {
    const { order, take } = paging;
    const round = (tableId ?? shoeId ?? status ?? winner) ? { tableId, shoeId, status, winner } : undefined;
    const found = await reader.roundsWithBets({ accountId, roundId: paging.idRange(), round }, order, take);
    const { data: ids, nextCursor } = paging.page(found, (id) => id);

    const rounds = (await reader.many('round', { where: { id: { in: ids } }, orderBy: { id: order } })).map(
      toRound,
    );
    // The CSV has no column for bets.
    if (format !== 'csv') {
      const betsByRound = new Map(rounds.map((each) => [each.id, (each.bets ??= [])]));
      for (const bet of await this.bets.listInRounds(reader, ids, accountId))
        betsByRound.get(bet.roundId)?.push(bet);
    }
    return { data: rounds, nextCursor };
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

  private changeSharedRound(command: Command, caller: Caller, fingerprint: unknown[]): Promise<Round> {
    return this.writer.execute(command, caller, {
      fingerprint,
      toResponse: (result) => toRound(changedRows(result, 'round').at(-1) as RoundRow),
      // A stored response may lack `beacon`.
      fromStoredResponse: (stored: Round) => ({ ...stored, beacon: stored.beacon ?? null }),
    });
  }
}
