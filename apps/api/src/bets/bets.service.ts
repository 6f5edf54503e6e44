import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import {
  type BetRow,
  betsOfTransaction,
  cancelBet,
  WrongWalletKind,
  sharedBetRequest,
  type SettlementRow,
  type BetRequest,
  placeFromBalance,
} from '#casino';
import type { Prisma } from '#prisma/client';
import {
  checkNotArchived,
  mayBeArchivedCall,
  readUnlessArchived,
  refuseIfArchived,
  writeUnlessArchived,
} from '../auth/archived-rows.js';
import { brandOf, type Caller } from '../auth/caller.js';
import { findBetsOpenAt } from '../auth/open-at-cut.js';
import { Reader } from '../auth/reader.js';
import { accountFilter } from '../auth/row-visibility.js';
import type { ArchiveCut } from '../database/archive-cut.js';
import { Database } from '../database/database.js';
import { withIsoTimes } from '../database/plain-rows.js';
import { actingAccountOf } from '../http/acting-account.js';
import { readByExternalId } from '../http/external-id-filter.js';
import { byId, type Page, Paging } from '../http/paging.js';
import { DebitsService, type BetResponsePlan } from '../wallet/debits.service.js';
import { changedRows, type CommandResult } from '../writes/command-result.js';
import { Writer } from '../writes/writer.js';
import { Bet, BetQuery, toBet } from './bet.dto.js';
import { PlacedBets, SharedPlay } from './place-bets.dto.js';

const OUTCOME_BY_STATUS = { settled: { not: 'refund' }, refunded: 'refund' } as const;

// A page of rounds has many times its length in bets. As JSON they cost the thread far less than as Prisma's rows.
const BETS_IN_ROUNDS = `
  SELECT to_json(bet) AS bet, (SELECT to_json(settlement) FROM settlement WHERE "betId" = bet.id) AS settlement
  FROM bet WHERE "roundId" = ANY ($1::uuid[]) AND "accountId" = $2 ORDER BY id`;

const betIn = ({ state }: CommandResult, bet: BetRow): Bet => toBet(bet, state.find('settlement', bet.id));

/** A response that an earlier release stored lacks some fields. */
type StoredBet = Omit<Bet, 'brandId' | 'sessionId' | 'debitId'> & Partial<Bet>;

export function toPlacedBets(result: CommandResult, accountId: string, walletBalance?: number): PlacedBets {
  const bets = changedRows(result, 'bet').map((bet) => betIn(result, bet));
  return { bets, balance: result.state.get('account', accountId).balance ?? walletBalance ?? null };
}

@Injectable()
export class BetsService {
  /** The accounts that are known to keep their money in a casino's wallet. An account's kind of wallet never changes. */
  private readonly casinoWalletAccounts = new LRUCache<string, true>({ max: 100_000 });

  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly debits: DebitsService,
  ) {}

  /**
   * Takes the stake and places the bets, solo or shared. An account is assumed to have an internal balance, so that no
   * bet waits for a query. If it has a casino's wallet, nothing changes, and `debitAndPlace` runs instead.
   */
  async placeBetRequest<Response>(
    request: BetRequest,
    caller: Caller,
    plan: BetResponsePlan<Response>,
  ): Promise<Response> {
    const { accountId } = request.needs;
    const place = (): Promise<Response> =>
      this.casinoWalletAccounts.get(accountId)
        ? this.debits.debitAndPlace(request, caller, plan)
        : this.writer.execute(placeFromBalance(request), caller, plan);
    try {
      return await place();
    } catch (error) {
      if (!(error instanceof WrongWalletKind)) throw error;
      this.casinoWalletAccounts.set(accountId, error.wallet === 'operator' || undefined);
      return place();
    }
  }

  async placeInRound(
    roundId: string,
    { accountId: named, bets }: SharedPlay,
    caller: Caller,
  ): Promise<PlacedBets> {
    const reader = Reader.of(this.database, caller);
    const accountId = await actingAccountOf(reader, named);
    return writeUnlessArchived(reader, 'round', roundId, async () => {
      // To a brand's key, another brand's solo round does not exist.
      if (brandOf(caller)) await reader.get('round', { id: roundId });
      return this.placeBetRequest(sharedBetRequest(roundId, accountId, bets), caller, {
        fingerprint: ['place-bets', roundId, accountId, bets],
        toResponse: (result, funds) => toPlacedBets(result, accountId, funds?.balance),
        fromStoredResponse: async (stored: PlacedBets) => {
          await refuseIfArchived(reader, 'round', roundId);
          return {
            ...stored,
            bets: await Promise.all(stored.bets.map((bet) => this.fromStoredBet(bet, caller))),
          };
        },
      });
    });
  }

  cancel(id: string, caller: Caller): Promise<Bet> {
    const reader = Reader.of(this.database, caller);
    return writeUnlessArchived(reader, 'bet', id, async () =>
      this.writer.execute(cancelBet(await reader.get('bet', { id })), caller, {
        fingerprint: ['cancel-bet', id],
        toResponse: (result) => betIn(result, result.state.get('bet', id)),
        fromStoredResponse: async (stored: StoredBet) => {
          await refuseIfArchived(reader, 'bet', id);
          return this.fromStoredBet(stored, caller);
        },
      }),
    );
  }

  private async fromStoredBet(stored: StoredBet, caller: Caller): Promise<Bet> {
    if (stored.debitId !== undefined) return stored as Bet;
    const { brandId, sessionId, debitId } = await Reader.of(this.database, caller).get('bet', {
      id: stored.id,
    });
    return { ...stored, brandId, sessionId, debitId };
  }

  get(reader: Reader, id: string): Promise<Bet> {
    return readUnlessArchived(reader, 'bet', id, async () => {
      const row = await reader.get('bet', { id });
      return toBet(row, row.settlement);
    });
  }

  /** Returns an account's bets in these rounds, in the order placed. */
  async listInRounds(reader: Reader, roundIds: string[], accountId: string): Promise<Bet[]> {
    const rows = await reader.sql<{ bet: BetRow; settlement: SettlementRow | null }>(
      BETS_IN_ROUNDS,
      roundIds,
      accountId,
    );
    return rows.map(({ bet, settlement }) =>
      toBet(withIsoTimes(bet), settlement && withIsoTimes(settlement)),
    );
  }

  list(reader: Reader, query: BetQuery): Promise<Page<Bet>> {
    const { externalId, roundId, shoeId, sessionId, walletTransactionId, status } = query;
    const accountId = accountFilter(reader.caller, query.accountId);
    return reader.atCut(async (cut) => {
      const isWhole = roundId !== undefined || walletTransactionId !== undefined || status === 'open';
      const paging = new Paging(query, { cut, isWhole });
      await checkNotArchived(reader, cut, 'round', roundId);
      await checkNotArchived(reader, cut, 'shoe', shoeId);
      if (sessionId && cut.coversId(sessionId) && !isWhole && !query.from)
        throw cut.refusal(`The session ${sessionId} started too early. Give from for its later bets.`);

      const ofTransaction = walletTransactionId
        ? { id: { in: await this.idsOfTransaction(reader, cut, walletTransactionId) } }
        : undefined;
      const read = (part: Paging, open?: Prisma.BetWhereInput): Promise<Bet[]> => {
        const filters = [ofTransaction, open].filter((filter) => filter !== undefined);
        const readAccount = (id: string | undefined): Promise<Bet[]> =>
          this.readPage(reader, { ...query, accountId: id }, part, filters);
        return externalId === undefined
          ? readAccount(accountId)
          : readByExternalId(reader, { externalId, accountId }, part, readAccount, byId);
      };
      return paging.pageAcrossCut((time) => findBetsOpenAt(reader, time), read, byId);
    });
  }

  private async readPage(
    reader: Reader,
    query: BetQuery,
    paging: Paging,
    filters: Prisma.BetWhereInput[],
  ): Promise<Bet[]> {
    const { accountId, sessionId, tableId, type, roundId, shoeId, winner, status } = query;
    // Open bets are found through the few open rounds, not by trying every bet for a settlement.
    const roundStatus = status === 'open' ? status : undefined;
    const round = (shoeId ?? winner ?? roundStatus) ? { shoeId, winner, status: roundStatus } : undefined;
    // The range is repeated, or a join would walk the settlements from their end to the cursor.
    const settlement =
      status === 'open' ? null : status && { outcome: OUTCOME_BY_STATUS[status], betId: paging.idRange() };
    const { where, ...window } = paging.byId({
      sessionId,
      accountId,
      brandId: reader.brandId,
      tableId,
      type,
    });
    const rows = await reader.many('bet', {
      where: { ...where, roundId, round, settlement, AND: filters },
      ...window,
    });
    return rows.map((row) => toBet(row, row.settlement));
  }

  /**
   * The service reads these for itself, because a token sees its bets' `debitId` but no wallet transaction. The ids
   * only narrow a list of the bets that the caller may see.
   */
  private async idsOfTransaction(reader: Reader, cut: ArchiveCut, id: string): Promise<string[]> {
    const service = reader.forService();
    const call = await service.first('wallet_transaction', { id });
    if (!call || !(await reader.first('account', { id: call.accountId }))) {
      if (mayBeArchivedCall(cut, id))
        throw cut.refusal(`The wallet transaction ${id} is not in the history that the service keeps.`);
      return [];
    }
    await checkNotArchived(service, cut, 'round', call.roundId);
    const bets = await service.many('bet', { where: { roundId: call.roundId, accountId: call.accountId } });
    const withCauses = bets.map((bet) => ({ ...bet, refundCause: bet.settlement?.refundCause ?? null }));
    return betsOfTransaction(call, withCauses).map(byId);
  }
}
