import type { Prisma } from '../store/database.js';
import { readRound } from '../history/read-rounds.js';
import type { DebitIntent } from '../wallet/debits.js';
import type { Command } from '../store/command.js';
import type { PlayedRound } from './play.dto.js';

type Stored = [roundId: string, balance: number | null];

/** A solo round's rows never change, so a repeated request needs only its id and the balance of the time. */
export const soloMemo = (prisma: Prisma): Command<PlayedRound | DebitIntent>['memo'] => ({
  shorten(answer): Stored {
    const { round, balance } = answer as PlayedRound;
    return [round.id, balance];
  },
  async rebuild(stored): Promise<PlayedRound> {
    const [roundId, balance] = stored as Stored;
    const { bets = [], ...round } = await readRound(prisma, null, roundId);
    return { round, bets, balance };
  },
});
