// This file says which rows of history count as archived. A row that the caller may not see counts as a missing one.
import { Refusal, REFUSALS } from '#casino';
import type { ArchiveCut } from '../database/archive-cut.js';
import { isDerivedId } from '../database/ids.js';
import type { Reader } from './reader.js';

type IsArchived = (reader: Reader, cut: ArchiveCut, id: string) => Promise<boolean>;

/** A round that was open at the cut stays whole, with its bets, settlements and wallet calls. */
const isRoundArchived: IsArchived = async (reader, cut, id) => {
  const round = await reader.first('round', { id });
  return round ? cut.covers(round.finishedAt) : cut.coversId(id);
};

const IS_ARCHIVED = {
  round: isRoundArchived,
  async bet(reader, cut, id) {
    if (!cut.coversId(id)) return false;
    const bet = await reader.first('bet', { id });
    return !bet || isRoundArchived(reader, cut, bet.roundId);
  },
  async settlement(reader, cut, id) {
    if (!cut.coversId(id)) return false;
    const settlement = await reader.first('settlement', { id });
    // `settlement.bet` comes from a second statement, and is null if archiving deleted it in between.
    return !settlement?.bet || isRoundArchived(reader, cut, settlement.bet.roundId);
  },
  /** The shoe's own row stays. This is about its rounds. */
  async shoe(reader, cut, id) {
    const shoe = await reader.first('shoe', { id });
    return shoe ? cut.covers(shoe.finishedAt) : cut.coversId(id);
  },
  'ledger entry': (_, cut, id) => Promise.resolve(cut.coversId(id)),
  async 'wallet transaction'(reader, cut, id) {
    const call = await reader.first('wallet_transaction', { id });
    if (!call) return mayBeArchivedCall(cut, id);
    return cut.covers(call.finishedAt) && isRoundArchived(reader, cut, call.roundId);
  },
} satisfies Record<string, IsArchived>;

type Noun = keyof typeof IS_ARCHIVED;

/** The id of a credit or a rollback holds no time, so any such call that is missing may be in the archive. */
export const mayBeArchivedCall = (cut: ArchiveCut, id: string): boolean =>
  cut.time !== null && (isDerivedId(id) || cut.coversId(id));

/** Refuses with `archived` if the row is. A filter that is not set passes. */
export async function checkNotArchived(
  reader: Reader,
  cut: ArchiveCut,
  noun: Noun,
  id: string | undefined,
): Promise<void> {
  if (id !== undefined && cut.time && (await IS_ARCHIVED[noun](reader, cut, id)))
    throw cut.refusal(`The ${noun} ${id} is not in the history that the service keeps.`);
}

/** Runs a read that is about one row, unless that row is archived before the read ends. */
export function readUnlessArchived<Result>(
  reader: Reader,
  noun: Noun,
  id: string,
  read: () => Promise<Result>,
): Promise<Result> {
  return reader.atCut(async (cut) => {
    await checkNotArchived(reader, cut, noun, id);
    return read();
  });
}

export const refuseIfArchived = (reader: Reader, noun: Noun, id: string): Promise<void> =>
  reader.atCut((cut) => checkNotArchived(reader, cut, noun, id));

/**
 * Runs a write that names a row. An archived row is missing or finished, so the write is refused anyway. Only then does
 * this look at the cut, so a write that succeeds makes no further query.
 */
export async function writeUnlessArchived<Result>(
  reader: Reader,
  noun: Noun,
  id: string,
  write: () => Promise<Result>,
): Promise<Result> {
  try {
    return await write();
  } catch (error) {
    const isMissingOrFinished = error instanceof Refusal && [404, 409].includes(REFUSALS[error.code][0]);
    if (isMissingOrFinished) await refuseIfArchived(reader, noun, id);
    throw error;
  }
}
