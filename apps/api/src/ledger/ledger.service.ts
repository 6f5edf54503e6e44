import { Injectable } from '@nestjs/common';
import { readUnlessArchived } from '../auth/archived-rows.js';
import { Reader } from '../auth/reader.js';
import { badCursor, byId, type Page, PageQuery, Paging } from '../http/paging.js';
import { LedgerEntry } from './ledger.dto.js';

/** The ledger is only read here. Each entry is written by the command that moves the money. */
@Injectable()
export class LedgerService {
  /** Sorts by `sequence`, because ids follow the database's clock, which can step back. A cursor holds an entry's id. */
  list(reader: Reader, accountId: string, query: PageQuery): Promise<Page<LedgerEntry>> {
    return reader.atCut(async (cut) => {
      const paging = new Paging(query, { cut });
      const id = paging.cursorId();
      const last = id === undefined ? undefined : await reader.first('ledger_entry', { accountId, id });
      if (!last) await reader.get('account', { id: accountId });
      if (id && !last) throw badCursor();

      const rows = await reader.many('ledger_entry', {
        where: { accountId, id: paging.idsInPeriod(), sequence: last && paging.after(last.sequence) },
        orderBy: { sequence: paging.order },
        take: paging.take,
      });
      return paging.page(rows, byId);
    });
  }

  async currencyOf(reader: Reader, accountId: string): Promise<string> {
    return (await reader.get('account', { id: accountId })).currency;
  }

  get(reader: Reader, accountId: string, id: string): Promise<LedgerEntry> {
    return readUnlessArchived(reader, 'ledger entry', id, () =>
      reader.get('ledger_entry', { accountId, id }),
    );
  }
}
