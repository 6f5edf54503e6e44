import { eventually } from '../../harness/processes.js';
import type { Wallets } from '../cluster/wallets.js';
import { HAND_BETS, OTHER_BETS } from '../model/baccarat.js';
import type { Account, Transfer } from '../model/claims.js';
import type { TableResponse } from '../model/acknowledgements.js';
import type { Workload } from './workload.js';

const CURRENCY = 'EUR';
const SECOND_CURRENCY = 'JPY';

const ACCOUNT_COUNT = 200;
const SHARED_BETTOR_COUNT = 16;

/**
 * These bettors play solo and at shared tables at once. They are few, because waiting for their locks delays a batch.
 */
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

export interface SimulatedBettor extends Account {
  /** The name is the same in every run, unlike the ids of a brand's accounts. */
  name: string;
  /** If false, the bettor uses plain account tokens. */
  usesSessions: boolean;
  playsSolo: boolean;
  playsShared: boolean;
}

const bets = Object.fromEntries([...HAND_BETS, ...OTHER_BETS].map((type) => [type, {}]));
const quick = { bettingSeconds: 1, pauseSeconds: 0 };

// The limits are low, so that bets reach them.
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

/** Each attempt uses a new name, because a repeated request would not return the key's secret. */
async function makeKey(workload: Workload, brandId: string): Promise<void> {
  const { network, operatorKey, brandKeys } = workload;
  const earlier = brandKeys.get(brandId) ?? [];
  const { client, random } = workload.actor(`${brandId}-${earlier.length + 1}`);
  const { name, key } = await eventually(async () => {
    const body = { name: client.newKey(), scopes: ['read', 'play'], brandId };
    const request = { method: 'POST', path: '/keys', key: body.name, body } as const;
    const outcome = await network.attempt(random.pick([...network.instances]), request, operatorKey);
    return outcome && 'text' in outcome ? (JSON.parse(outcome.text) as { name: string; key: string }) : null;
  });
  brandKeys.set(brandId, [...earlier, workload.addKey(name, key)]);
}

/** The traits cycle with different periods, so that even the few bettors on a slow machine cover a mix of them. */
async function openAccount(
  workload: Workload,
  place: number,
  brandId: string | null,
): Promise<SimulatedBettor> {
  const name = `account-${place}`;
  const playsShared = place < SHARED_BETTOR_COUNT;
  const playsSolo = !playsShared || place < DOUBLE_BETTOR_COUNT;
  const usesSessions = brandId ? place % 7 !== 0 : place % 4 > 1;
  const terms = {
    currency: [1, 4].includes(place % 5) ? SECOND_CURRENCY : CURRENCY,
    wallet: place % (playsShared ? 2 : 8) === 0 ? 'operator' : 'internal',
    // The brands use the same external ids for different people.
    externalId: brandId && `user|${Math.floor(place / 3)}`,
  };
  const { client } = workload.actor(`registrar-${place}`, () => workload.keyOf(brandId));
  const account = await client.mustSucceed<Account>(
    'POST',
    '/accounts',
    brandId ? terms : { ...terms, id: name },
  );
  workload.acknowledged.account({ ...terms, brandId }, account);
  if (terms.wallet === 'internal') {
    const deposit = { kind: 'deposit', amount: 200_000, reference: 'opening' };
    const { client: cashier } = workload.actor(`opening-${place}`);
    const entry = await cashier.mustSucceed<Transfer>('POST', `/accounts/${account.id}/transfers`, deposit);
    workload.acknowledged.transfer({ accountId: account.id, ...deposit }, entry);
  }
  return { ...account, name, usesSessions, playsSolo, playsShared };
}

/** Creates the brands, tables and accounts. */
export async function openCasino(workload: Workload, wallets: Wallets): Promise<SimulatedBettor[]> {
  const { client } = workload.actor('founder');
  for (const { brandId: id, url: walletUrl, secret } of wallets.all) {
    if (id === null) continue;
    await client.mustSucceed('POST', '/brands', { id, walletUrl, walletSecrets: [secret] });
    await makeKey(workload, id);
    await makeKey(workload, id);
  }
  for (const plan of TABLES) {
    const table = await client.mustSucceed<TableResponse>('POST', '/tables', { ...plan, currency: CURRENCY });
    workload.acknowledged.rules(table);
  }
  const brandAt = (place: number): string | null => wallets.all[place % wallets.all.length]?.brandId ?? null;
  return Promise.all(
    Array.from({ length: ACCOUNT_COUNT }, (_, place) => openAccount(workload, place, brandAt(place))),
  );
}
