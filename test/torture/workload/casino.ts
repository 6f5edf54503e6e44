import { eventually } from '../../harness/processes.js';
import type { Wallets } from '../wallets.js';
import { HAND_BETS, OTHER_BETS } from '../model/baccarat.js';
import type { Account, Transfer } from '../model/facts.js';
import type { TableAnswer } from '../model/promises.js';
import type { Floor } from './floor.js';

const CURRENCY = 'EUR';
const SECOND_CURRENCY = 'JPY';

const ACCOUNT_COUNT = 200;
const SHARED_BETTOR_COUNT = 16;

/** These play solo and at shared tables at once. They are few, since a wait for their locks holds up a batch. */
const DOUBLE_BETTOR_COUNT = 3;

export interface TablePlan {
  id: string;
  game: string;
  mode: 'solo' | 'dealer' | 'timed';
  rules: {
    bets?: object;
    voidAfterSeconds?: number;
    currencies?: object;
    maxWinPerAccount?: number;
    [name: string]: unknown;
  };
}

export interface Bettor extends Account {
  /** The same in every run, which a brand's ids are not. */
  name: string;
  /** Or else plain tokens. */
  usesSessions: boolean;
  playsSolo: boolean;
  playsShared: boolean;
}

const bets = Object.fromEntries([...HAND_BETS, ...OTHER_BETS].map((type) => [type, {}]));
const quick = { bettingSeconds: 1, pauseSeconds: 0 };

// Low, so that bets meet them.
const winLimits = { maxWinPerAccount: 90_000, maxWinPerRound: 100_000 };
const yen = { minStake: 150, maxStake: 5000 };
const open = { bets, currencies: { [SECOND_CURRENCY]: yen } };
const limited = {
  bets,
  ...winLimits,
  currencies: { [SECOND_CURRENCY]: { ...yen, maxWinPerAccount: 60_000, maxWinPerRound: 70_000 } },
};

export const TABLES: TablePlan[] = [
  { id: 'solo', game: 'mini-baccarat', mode: 'solo', rules: limited },
  { id: 'solo-punto', game: 'mini-punto-banco', mode: 'solo', rules: { reshuffle: 'cut-card' } },
  { id: 'dealer', game: 'mini-baccarat', mode: 'dealer', rules: limited },
  { id: 'dealer-hasty', game: 'mini-baccarat', mode: 'dealer', rules: { ...open, voidAfterSeconds: 2 } },
  { id: 'timed', game: 'mini-baccarat', mode: 'timed', rules: { ...limited, ...quick } },
  { id: 'timed-punto', game: 'mini-punto-banco', mode: 'timed', rules: quick },
  {
    id: 'timed-beacon',
    game: 'mini-baccarat',
    mode: 'timed',
    rules: { ...limited, ...quick, bettingSeconds: 2, beacon: true },
  },
];

export const tablesIn = (...modes: TablePlan['mode'][]): TablePlan[] =>
  TABLES.filter(({ mode }) => modes.includes(mode));

export const takes = ({ rules }: TablePlan, currency: string): boolean =>
  currency === CURRENCY || currency in (rules.currencies ?? {});

/** In one attempt at a time, each with a name of its own, since a repeat would not show the key. */
async function makeKey(floor: Floor, brandId: string): Promise<void> {
  const { network, operatorKey, brandKeys } = floor;
  const earlier = brandKeys.get(brandId) ?? [];
  const { client, random } = floor.actor(`${brandId}-${earlier.length + 1}`);
  const { name, key } = await eventually(async () => {
    const body = { name: client.newKey(), scopes: ['read', 'play'], brandId };
    const request = { method: 'POST', path: '/keys', key: body.name, body } as const;
    const verdict = await network.attempt(random.pick([...network.instances]), request, operatorKey);
    return verdict && 'text' in verdict ? (JSON.parse(verdict.text) as { name: string; key: string }) : null;
  });
  brandKeys.set(brandId, [...earlier, floor.addKey(name, key)]);
}

/** The traits repeat at different lengths, so that even the few who play on a slow machine mix them. */
async function openAccount(floor: Floor, place: number, brandId: string | null): Promise<Bettor> {
  const name = `account-${place}`;
  const playsShared = place < SHARED_BETTOR_COUNT;
  const playsSolo = !playsShared || place < DOUBLE_BETTOR_COUNT;
  const usesSessions = brandId ? place % 7 !== 0 : place % 4 > 1;
  const terms = {
    currency: [1, 4].includes(place % 5) ? SECOND_CURRENCY : CURRENCY,
    wallet: place % (playsShared ? 2 : 8) === 0 ? 'operator' : 'internal',
    // The brands have the same ids for different people.
    externalId: brandId && `user|${Math.floor(place / 3)}`,
  };
  const { client } = floor.actor(`registrar-${place}`, () => floor.keyOf(brandId));
  const account = await client.demand<Account>('POST', '/accounts', brandId ? terms : { ...terms, id: name });
  floor.promises.account({ ...terms, brandId }, account);
  if (terms.wallet === 'internal') {
    const deposit = { kind: 'deposit', amount: 200_000, reference: 'opening' };
    const { client: cashier } = floor.actor(`opening-${place}`);
    const entry = await cashier.demand<Transfer>('POST', `/accounts/${account.id}/transfers`, deposit);
    floor.promises.transfer({ accountId: account.id, ...deposit }, entry);
  }
  return { ...account, name, usesSessions, playsSolo, playsShared };
}

/** Creates the brands, tables and accounts. */
export async function openCasino(floor: Floor, wallets: Wallets): Promise<Bettor[]> {
  const { client } = floor.actor('founder');
  for (const { brandId: id, url: walletUrl, secret } of wallets.all) {
    if (id === null) continue;
    await client.demand('POST', '/brands', { id, walletUrl, walletSecrets: [secret] });
    await makeKey(floor, id);
    await makeKey(floor, id);
  }
  for (const plan of TABLES) {
    const table = await client.demand<TableAnswer>('POST', '/tables', { ...plan, currency: CURRENCY });
    floor.promises.rules(table);
  }
  const brandAt = (place: number): string | null => wallets.all[place % wallets.all.length]?.brandId ?? null;
  return Promise.all(
    Array.from({ length: ACCOUNT_COUNT }, (_, place) => openAccount(floor, place, brandAt(place))),
  );
}
