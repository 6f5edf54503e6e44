import { useRef } from 'preact/hooks';
import type { Round, Seat } from '#client';
import { wasAtStake } from '../parts/stakes.js';
import type { Connection } from './connection.js';
import { useRead } from './use-read.js';
import { type Hand, handOf } from './view.js';

/** The search passes over rounds in which every bet was taken back, and gives up after this many. */
const ROUNDS_SEARCHED = 20;

const hadStake = ({ status, bets = [] }: Round): boolean => status !== 'open' && bets.some(wasAtStake);

function follows(round: Round, earlier: Round | null): boolean {
  if (round.shoeId === earlier?.shoeId) return round.number === earlier.number + 1;
  return round.number === 1 && (earlier?.lastInShoe ?? true);
}

interface Followed {
  lastRound: Round | null;
  own?: Round;
  /** The id of the last round at the time when the page found that it had not seen the rounds before it. */
  gapId: string | null;
}

/**
 * Returns the last hand on which the account had a stake. A seat holds only the newest round, so the history is read
 * once on joining a table, and again only if the page has missed a round.
 */
export function useLastOwnHand(
  connection: Connection,
  { table, account, lastRound }: Seat,
): Hand | undefined {
  const followed = useRef<Followed>({ lastRound, gapId: lastRound?.id ?? null }).current;
  if (lastRound && hadStake(lastRound)) Object.assign(followed, { own: lastRound, gapId: null });
  else if (lastRound && lastRound.id !== followed.lastRound?.id && !follows(lastRound, followed.lastRound))
    followed.gapId = lastRound.id;
  followed.lastRound = lastRound;

  const { value: found } = useRead(connection, followed.gapId, async (signal) => {
    const query = { tableId: table.id, accountId: account.id, limit: ROUNDS_SEARCHED };
    return (await connection.quickClient.get('/v1/rounds', { query, signal })).data.find(hadStake);
  });
  if (found) followed.own = found;
  return followed.own && handOf(followed.own);
}
