import type { OpenAPIObject } from '@nestjs/swagger';
import type { Prisma } from '../database/database.js';
import { DEMO, EXAMPLE, EXAMPLE_UUID } from '../http/paths.js';
import { operationsOf } from './document.js';

/**
 * Fills the examples with the ids of rows that earlier examples created. The server chooses those ids, so no fixed
 * one works.
 */
export async function withLiveExamples(prisma: Prisma, original: OpenAPIObject): Promise<OpenAPIObject> {
  const newest = { where: { accountId: EXAMPLE.accountId }, orderBy: { id: 'desc' } } as const;
  const bet = await prisma.bet.findFirst(newest);
  const dealerTable = await prisma.table.findUnique({ where: { id: DEMO.dealerTableId } });
  const idsByPath: [RegExp, string | null | undefined][] = [
    [/ledger/, (await prisma.ledgerEntry.findFirst(newest))?.id],
    [/sessions/, (await prisma.session.findFirst(newest))?.id],
    [/shoes/, (await prisma.shoe.findFirst(newest))?.id],
    [/rounds.*(bets|deal|void)/, dealerTable?.currentRoundId],
    [/rounds/, bet?.roundId],
    [/bets/, bet?.id],
    [/settlements/, (await prisma.settlement.findFirst(newest))?.id],
  ];

  const document = structuredClone(original);
  for (const { path, operation } of operationsOf(document)) {
    const id = idsByPath.find(([pattern]) => pattern.test(path))?.[1];
    for (const { schema } of operation.parameters as { schema: { example?: unknown } }[]) {
      if (id && schema.example === EXAMPLE_UUID) schema.example = id;
    }
  }
  return document;
}
