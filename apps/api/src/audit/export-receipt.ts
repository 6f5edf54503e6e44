import type { ReceiptHeader } from '#audit-log';
import { invalid, type LogRecord, notFound, Refusal } from '#casino';
import { brandOf } from '../auth/caller.js';
import type { Reader } from '../auth/reader.js';
import { accountFilter } from '../auth/row-visibility.js';
import { ContextFinder } from './context-finder.js';
import { headerStart, provenLines } from './file-parts.js';
import { type LogReader, recordOf } from './log-reader.js';

export interface ReceiptRequest {
  roundId: string;
  /** Null for the whole round. */
  accountId: string | null;
  sinceSize: number | undefined;
}

export async function exportReceipt(
  reader: LogReader,
  request: ReceiptRequest,
): Promise<AsyncIterable<string>> {
  const { roundId, accountId, sinceSize } = request;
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

/** Returns whose part of a round its receipt shows. An account that did not bet in it learns nothing of it here. */
export async function accountInReceipt(
  reader: Reader,
  roundId: string,
  named: string | undefined,
): Promise<string | null> {
  const accountId = accountFilter(reader.caller, named);
  if (accountId === undefined) {
    const { accountId: ownerId } = await reader.get('round', { id: roundId });
    if (ownerId !== null || !brandOf(reader.caller)) return ownerId;
    throw invalid('accountId', "is missing. A brand's key gets a shared round's receipt for one account");
  }
  if (await reader.first('bet', { roundId, accountId })) return accountId;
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
