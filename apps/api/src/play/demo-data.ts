import type { INestApplicationContext } from '@nestjs/common';
import type { Game, Mode } from '#baccarat';
import { issueToken, openAccount } from '../accounts/account-commands.js';
import { transfer } from '../accounts/transfer.js';
import { Database } from '../store/database.js';
import { THE_SERVICE } from '../platform/access/caller.js';
import { Credentials } from '../platform/access/credentials.js';
import { DEMO } from '../platform/http/paths.js';
import { createTable } from '../tables/create-table.js';
import { Writer } from '../store/writer.js';

const currency = 'EUR';
const pairs = { 'player-pair': {}, 'banker-pair': {} };

const TABLES: { id: string; name: string; game: Game; mode: Mode; rules?: object }[] = [
  { id: DEMO.dealerTableId, name: 'Dealer table', game: 'mini-baccarat', mode: 'dealer' },
  {
    id: DEMO.timedTableId,
    name: 'Live Baccarat',
    game: 'mini-baccarat',
    mode: 'timed',
    rules: { bets: pairs, sideBetsUntilRound: 60 },
  },
  { id: DEMO.puntoBancoTableId, name: 'Mini Punto Banco', game: 'mini-punto-banco', mode: 'solo' },
  { id: DEMO.soloTableId, name: 'Mini-Baccarat', game: 'mini-baccarat', mode: 'solo' },
];

/** Through the same commands as the routes. The deposit comes last, and marks the demo data as whole. */
export async function addDemoData(app: INestApplicationContext): Promise<void> {
  const { prisma } = app.get(Database);
  const writer = app.get(Writer);
  const { accountId } = DEMO;
  const account = await prisma.account.findUnique({ where: { id: accountId } });
  if (account && account.ledgerSequence > 0) return;

  for (const table of TABLES) {
    const exists = await prisma.table.count({ where: { id: table.id } });
    if (!exists) await writer.run(createTable({ ...table, currency }), THE_SERVICE);
  }
  if (!account) await writer.run(openAccount({ id: accountId, currency }), THE_SERVICE);
  await writer.run(
    transfer(accountId, { kind: 'deposit', amount: 1_000_000, reason: 'Demo money' }),
    THE_SERVICE,
  );
}

export async function issueDemoToken(app: INestApplicationContext): Promise<string> {
  const claims = await app.get(Writer).run(issueToken(DEMO.accountId, { ttlSeconds: 86_400 }), THE_SERVICE);
  return app.get(Credentials).sign(claims);
}
