import { HAND_BETS, OTHER_BETS } from '../model/baccarat.js';
import type { Transfer } from '../model/facts.js';
import type { TableAnswer } from '../model/promises.js';
import type { Floor } from './floor.js';

export const CURRENCY = 'EUR';

const ACCOUNT_COUNT = 200;
const SHARED_BETTOR_COUNT = 16;

/** These play solo and at shared tables at once. They are few, since a wait for their locks holds up a batch. */
const DOUBLE_BETTOR_COUNT = 3;

export interface TablePlan {
  id: string;
  game: string;
  mode: 'solo' | 'dealer' | 'timed';
  rules: { bets?: object; voidAfterSeconds?: number; [name: string]: unknown };
}

export interface Bettor {
  id: string;
  wallet: 'internal' | 'operator';
  token: string;
  playsSolo: boolean;
  playsShared: boolean;
}

const bets = Object.fromEntries([...HAND_BETS, ...OTHER_BETS].map((type) => [type, {}]));
const quick = { bettingSeconds: 1, pauseSeconds: 0 };

export const TABLES: TablePlan[] = [
  { id: 'solo', game: 'mini-baccarat', mode: 'solo', rules: { bets } },
  { id: 'solo-punto', game: 'mini-punto-banco', mode: 'solo', rules: { reshuffle: 'cut-card' } },
  { id: 'dealer', game: 'mini-baccarat', mode: 'dealer', rules: { bets } },
  { id: 'dealer-hasty', game: 'mini-baccarat', mode: 'dealer', rules: { bets, voidAfterSeconds: 2 } },
  { id: 'timed', game: 'mini-baccarat', mode: 'timed', rules: { bets, ...quick } },
  { id: 'timed-punto', game: 'mini-punto-banco', mode: 'timed', rules: quick },
];

export const tablesIn = (...modes: TablePlan['mode'][]): TablePlan[] =>
  TABLES.filter(({ mode }) => modes.includes(mode));

/** Creates the tables and accounts. */
export async function openCasino(floor: Floor): Promise<Bettor[]> {
  const { client } = floor.actor('founder');
  for (const plan of TABLES) {
    const table = await client.demand<TableAnswer>('POST', '/tables', { ...plan, currency: CURRENCY });
    floor.promises.rules(table);
  }

  const openAccount = async (_: unknown, place: number): Promise<Bettor> => {
    const id = `account-${place}`;
    const playsShared = place < SHARED_BETTOR_COUNT;
    const playsSolo = !playsShared || place < DOUBLE_BETTOR_COUNT;
    const wallet = place % (playsShared ? 2 : 8) === 0 ? 'operator' : 'internal';
    await client.demand('POST', '/accounts', { id, currency: CURRENCY, wallet });
    if (wallet === 'internal') {
      const deposit = { kind: 'deposit', amount: 200_000, reference: 'opening' };
      const entry = await client.demand<Transfer>('POST', `/accounts/${id}/transfers`, deposit);
      floor.promises.transfer({ accountId: id, ...deposit }, entry);
    }
    const lifetime = { ttlSeconds: 86_400 };
    const { token } = await client.demand<{ token: string }>('POST', `/accounts/${id}/tokens`, lifetime);
    return { id, wallet, token, playsSolo, playsShared };
  };
  return Promise.all(Array.from({ length: ACCOUNT_COUNT }, openAccount));
}
