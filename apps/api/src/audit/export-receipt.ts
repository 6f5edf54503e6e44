import type { ReceiptHeader } from '#audit-log';
import { type LogRecord, notFound, Refusal } from '#casino';
import { ContextFinder } from './context-finder.js';
import { headerStart, provenLines } from './file-parts.js';
import { type LogReader, recordOf } from './log-reader.js';

export interface ReceiptRequest {
  roundId: string;
  /** Undefined for the whole round. */
  accountId: string | undefined;
  sinceSize: number | undefined;
}

export async function exportReceipt(
  reader: LogReader,
  request: ReceiptRequest,
): Promise<AsyncIterable<string>> {
  const { roundId, sinceSize } = request;
  const accountId = await accountShown(reader, request);
  const head = await reader.head();
  const entries = await reader.partIn(roundId, accountId, head.size);
  const [first] = entries;
  if (!first || !isComplete(entries.map(recordOf))) {
    throw new Refusal('not-logged-yet', 'A round is logged within two seconds of its end. Ask again then.');
  }

  const header: ReceiptHeader = {
    ...(await headerStart(reader, head, sinceSize)),
    kind: 'receipt',
    roundId,
    accountId,
  };
  const context = await new ContextFinder(reader, first.index).neededBy(entries);
  async function* lines(): AsyncGenerator<string> {
    yield `${JSON.stringify(header)}\n`;
    yield* provenLines(reader, [...context, ...entries.map(({ index }) => index)], head.size);
  }
  return lines();
}

/** An account that did not bet in a round learns nothing of it here, not even that it exists. */
async function accountShown(
  { prisma }: LogReader,
  { roundId, accountId }: ReceiptRequest,
): Promise<string | null> {
  if (accountId === undefined) {
    const round = await prisma.round.findUnique({ where: { id: roundId }, select: { accountId: true } });
    if (!round) throw notFound('round', roundId);
    return round.accountId;
  }
  if (await prisma.bet.findFirst({ where: { roundId, accountId }, select: { id: true } })) return accountId;
  throw notFound('round', `${roundId} in which account ${accountId} has bet`);
}

/** A batch of the log can end between a round's finish and its settlements. */
function isComplete(records: readonly LogRecord[]): boolean {
  let unsettled = 0;
  for (const record of records) {
    if (record.type === 'bets-placed') unsettled += record.bets.length;
    if (record.type === 'bet-cancelled' || record.type === 'bets-settled') unsettled -= record.bets.length;
  }
  return (
    unsettled === 0 &&
    records.some(({ type }) => ['round-finished', 'solo-round', 'shoe-abandoned'].includes(type))
  );
}
