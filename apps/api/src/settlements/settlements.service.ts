import { Injectable } from '@nestjs/common';
import { invalid } from '#casino';
import { checkNotArchived, readUnlessArchived } from '../auth/archived-rows.js';
import { Reader } from '../auth/reader.js';
import { accountFilter } from '../auth/row-visibility.js';
import { byId, type Page, Paging } from '../http/paging.js';
import { Settlement, SettlementQuery, toSettlement } from './settlement.dto.js';

/** Settlements are only read here. They are written by the command that deals, voids or cancels their bets. */
@Injectable()
export class SettlementsService {
  get(reader: Reader, id: string): Promise<Settlement> {
    return readUnlessArchived(reader, 'settlement', id, async () => {
      const row = await reader.get('settlement', { id });
      return toSettlement(row, row.bet);
    });
  }

  async list(reader: Reader, query: SettlementQuery): Promise<Page<Settlement>> {
    const { tableId, type, roundId, shoeId, winner, currency, minPayout } = query;
    if (minPayout !== undefined && !currency) {
      throw invalid('currency', 'is missing. minPayout needs one, since amounts are never converted');
    }
    return reader.atCut(async (cut) => {
      const paging = new Paging(query, { cut, isWhole: roundId !== undefined });
      await checkNotArchived(reader, cut, 'round', roundId);
      await checkNotArchived(reader, cut, 'shoe', shoeId);
      const accountId = accountFilter(reader.caller, query.accountId);
      const round = (shoeId ?? winner) ? { shoeId, winner } : undefined;
      const bet = (roundId ?? round ?? currency) ? { roundId, accountId, currency, round } : undefined;
      const { where, ...window } = paging.byId({ accountId, brandId: reader.brandId, tableId, type });
      const rows = await reader.many('settlement', {
        where: { ...where, payout: { gte: minPayout }, bet },
        ...window,
      });
      return paging.page(
        rows.map((row) => toSettlement(row, row.bet)),
        byId,
      );
    });
  }
}
