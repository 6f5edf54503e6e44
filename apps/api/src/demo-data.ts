import type { INestApplicationContext } from '@nestjs/common';
import type { Game, Mode } from '#baccarat';
import { AccountsService } from './accounts/accounts.service.js';
import { TokensService } from './accounts/tokens.service.js';
import { Database } from './database/database.js';
import { DEMO } from './http/paths.js';
import { TransfersService } from './ledger/transfers.service.js';
import { TablesService } from './tables/tables.service.js';

const currency = 'EUR';
const pairs = { 'player-pair': {}, 'banker-pair': {} };

const TABLES: { id: string; name: string; game: Game; mode: Mode; rules?: object }[] = [
  { id: DEMO.dealerTableId, name: 'Dealer table', game: 'mini-baccarat', mode: 'dealer' },
  {
    id: DEMO.timedTableId,
    name: 'Live Baccarat',
    game: 'mini-baccarat',
    mode: 'timed',
    rules: { bets: pairs },
  },
  { id: DEMO.puntoBancoTableId, name: 'Mini Punto Banco', game: 'mini-punto-banco', mode: 'solo' },
  { id: DEMO.soloTableId, name: 'Mini-Baccarat', game: 'mini-baccarat', mode: 'solo' },
];

/**
 * Adds the demo data through the services that the routes use. The deposit comes last, and so marks the data as
 * complete.
 */
export async function addDemoData(app: INestApplicationContext): Promise<void> {
  const { prisma } = app.get(Database);

  const { accountId } = DEMO;
  const account = await prisma.account.findUnique({ where: { id: accountId } });
  if (account && account.ledgerSequence > 0) return;

  for (const table of TABLES) {
    const exists = await prisma.table.count({ where: { id: table.id } });
    if (!exists) await app.get(TablesService).create({ ...table, currency }, null);
  }
  if (!account) await app.get(AccountsService).open({ id: accountId, currency }, null);
  await app
    .get(TransfersService)
    .create(accountId, { kind: 'deposit', amount: 1_000_000, reason: 'Demo money' }, null);
}

export async function issueDemoToken(app: INestApplicationContext): Promise<string> {
  return (await app.get(TokensService).issue(DEMO.accountId, { ttlSeconds: 86_400 }, null)).token;
}
