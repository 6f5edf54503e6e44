import { Injectable } from '@nestjs/common';
import { roadsOf, type Winner } from '#baccarat';
import { finishShoe, notFound, type ShoeRow, startSoloShoe } from '#casino';
import { readUnlessArchived } from '../auth/archived-rows.js';
import { checkAllowed } from '../auth/access.guard.js';
import type { Caller } from '../auth/caller.js';
import { Reader } from '../auth/reader.js';
import { OPERATOR_OR_ACCOUNT } from '../auth/route.js';
import { Database } from '../database/database.js';
import { actingAccountOf } from '../http/acting-account.js';
import { byId, type Page, Paging } from '../http/paging.js';
import { changedRows, type CommandResult } from '../writes/command-result.js';
import { Writer } from '../writes/writer.js';
import { accountUnlessShared, readOwnAndShared } from './own-and-shared.js';
import { Roads } from './roads.dto.js';
import { NewShoe, Shoe, ShoeQuery } from './shoe.dto.js';
import { toShoe } from './to-shoe.js';

const WINNERS = `SELECT winner FROM round WHERE "shoeId" = $1::uuid AND status = 'settled' ORDER BY number`;

const lastChangedShoe = (result: CommandResult): Shoe =>
  toShoe(changedRows(result, 'shoe').at(-1) as ShoeRow);

@Injectable()
export class ShoesService {
  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
  ) {}

  async start({ tableId, accountId: named }: NewShoe, caller: Caller): Promise<Shoe> {
    const accountId = await actingAccountOf(Reader.of(this.database, caller), named);
    return this.writer.execute(startSoloShoe({ tableId, accountId }), caller, {
      fingerprint: ['start-shoe', tableId, accountId],
      toResponse: lastChangedShoe,
    });
  }

  async finish(id: string, reason: string | null, caller: Caller): Promise<Shoe> {
    const shoe = await Reader.of(this.database, caller).get('shoe', { id });
    checkAllowed(caller, OPERATOR_OR_ACCOUNT, [shoe.accountId === null ? 'tables' : 'play']);
    return this.writer.execute(finishShoe(shoe, reason), caller, {
      fingerprint: ['finish-shoe', id, reason],
      toResponse: lastChangedShoe,
    });
  }

  async get(reader: Reader, id: string): Promise<Shoe> {
    return toShoe(await reader.get('shoe', { id }));
  }

  async list(reader: Reader, query: ShoeQuery): Promise<Page<Shoe>> {
    const { tableId, status } = query;
    const paging = new Paging(query);
    const accountId = await accountUnlessShared(reader, query);
    const rows = await readOwnAndShared(reader, 'shoe', paging, { accountId, tableId, status });
    return paging.page(rows.map(toShoe), byId);
  }

  getRoads(reader: Reader, shoeId: string): Promise<Roads> {
    return readUnlessArchived(reader, 'shoe', shoeId, async () => {
      const { accountId, status, tableId } = await reader.get('shoe', { id: shoeId });
      // A brand that has lost a shared table does not see the live shoe's later rounds, so its roads would be short.
      if (accountId === null && status === 'active' && !(await reader.first('game_table', { id: tableId })))
        throw notFound('table', tableId);
      const rounds = await reader.sql<{ winner: Winner }>(WINNERS, shoeId);
      return roadsOf(rounds.map(({ winner }) => winner));
    });
  }
}
