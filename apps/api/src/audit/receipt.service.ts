import { Injectable } from '@nestjs/common';
import type { ReceiptHeader } from '#audit-log';
import { invalid, type LogRecord, notFound, Refusal } from '#casino';
import { readUnlessArchived } from '../auth/archived-rows.js';
import { brandOf } from '../auth/caller.js';
import type { Reader } from '../auth/reader.js';
import { accountFilter } from '../auth/row-visibility.js';
import { Database } from '../database/database.js';
import { breakIfArchived } from './break-if-archived.js';
import { ContextFinder } from './context-finder.js';
import { commonHeader, linesWithProofs } from './export-format.js';
import { LogReader, recordOf } from './log-reader.js';
import type { ReceiptQuery } from './receipt.dto.js';

/** A receipt is one round's records from the audit log, with all that is needed to verify them offline. */
@Injectable()
export class ReceiptService {
  constructor(private readonly database: Database) {}

  export(reader: Reader, roundId: string, query: ReceiptQuery): Promise<AsyncIterable<string>> {
    // An auditor reads from the replica, here as in `Reader`.
    const log = new LogReader(
      reader.caller?.role === 'auditor' ? this.database.replica : this.database.prisma,
    );
    return readUnlessArchived(reader, 'round', roundId, async () => {
      const accountId = await accountInReceipt(reader, roundId, query.accountId);
      return linesOfReceipt(log, roundId, accountId, query.sinceSize);
    });
  }
}

async function linesOfReceipt(
  log: LogReader,
  roundId: string,
  accountId: string | null,
  sinceSize: number | undefined,
): Promise<AsyncIterable<string>> {
  const head = await log.head();
  const entries = await log.entriesOfRound(roundId, accountId, head.size);
  const [first] = entries;
  const records = entries.map(recordOf);
  const end = records.find(({ type }) => ['round-finished', 'solo-round', 'shoe-abandoned'].includes(type));
  if (!first || !end || !isSettled(records)) {
    throw new Refusal('not-logged-yet', 'A round is logged within two seconds of its end. Ask again then.');
  }

  const header: ReceiptHeader = {
    ...(await commonHeader(log, head, sinceSize)),
    kind: 'receipt',
    roundId,
    accountId,
  };
  const context = await new ContextFinder(log, first.index).neededBy(entries);
  async function* lines(): AsyncGenerator<string> {
    yield `${JSON.stringify(header)}\n`;
    yield* linesWithProofs(log, [...context, ...entries.map(({ index }) => index)], head.size);
  }
  return breakIfArchived(log.prisma, new Date(end.at), lines());
}

/**
 * Returns the account whose part of the round the receipt shows, or null for the whole round. An account
 * that did not bet in the round gets no receipt.
 */
async function accountInReceipt(
  reader: Reader,
  roundId: string,
  requestedAccountId: string | undefined,
): Promise<string | null> {
  const accountId = accountFilter(reader.caller, requestedAccountId);
  if (accountId === undefined) {
    const { accountId: ownerId } = await reader.get('round', { id: roundId });
    if (ownerId !== null || !brandOf(reader.caller)) return ownerId;
    throw invalid('accountId', "is missing. A brand's key gets a shared round's receipt for one account");
  }
  if (await reader.first('bet', { roundId, accountId })) return accountId;
  throw notFound('round', `${roundId} in which account ${accountId} has bet`);
}

/** Returns whether all the round's settlements are logged. A batch can end between the round's end and them. */
function isSettled(records: readonly LogRecord[]): boolean {
  let unsettled = 0;
  for (const record of records) {
    if (record.type === 'bets-placed') unsettled += record.bets.length;
    if (record.type === 'bet-cancelled' || record.type === 'bets-settled') unsettled -= record.bets.length;
  }
  return unsettled === 0;
}
