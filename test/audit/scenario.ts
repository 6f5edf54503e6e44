import { generateWalletSecret } from '#api/wallet/wallet-signature';
import { startReferenceWallet } from '../../apps/cli/src/wallet/reference-wallet.js';
import { eventually } from '../harness/processes.js';
import { bet, useCasino } from '../support/casino.js';
import { logged } from './auditor.js';

/** A casino with a wallet, in which every type of record but a recovery has been logged. */
export function usePlayedCasino({ inSteps = false } = {}) {
  let wallet;
  const casino = useCasino(async () => {
    const secret = generateWalletSecret();
    wallet = await startReferenceWallet({ secret, startingBalance: 1_000_000 });
    return { env: { BACCARAT_WALLET_URL: wallet.url, BACCARAT_WALLET_SECRET: secret } };
  });
  afterAll(() => wallet.close());

  const played = {};
  beforeAll(async () => {
    // Waiting gives each step its own loggedAt, so that a period can start there.
    const step = async () => inSteps && (await logged(casino));
    const accounts = {
      ann: await casino.account({ id: 'ann' }),
      bob: await casino.account({ id: 'bob' }),
      wes: await casino.account({ id: 'wes', wallet: 'operator' }),
      yui: await casino.account({ id: 'yui', currency: 'JPY' }),
    };
    Object.assign(
      played,
      accounts,
      await playSolo(casino, accounts, step),
      await playAtDealerTable(casino, accounts, step),
      await playAtTimedTable(casino, accounts),
    );
    await changeAccounts(casino);
    await logged(casino);
  });
  return { casino, played };
}

async function playSolo(casino, { ann, wes, yui }, step) {
  const play = (account, { id }, bets) => account.do(`/v1/shoes/${id}/rounds`, { bets, clientSeed: 'é "7"' });
  await casino.table('solo', {}, { id: 'solo' });
  await casino.table(
    'solo',
    { decks: 1, reshuffle: 'cut-card', cutCard: 26, sideBetsUntilRound: 128 },
    { id: 'yen', currency: 'JPY' },
  );
  const [annShoe, wesShoe, yuiShoe] = [
    await ann.do('/v1/shoes', { tableId: 'solo' }),
    await wes.do('/v1/shoes', { tableId: 'solo' }),
    await yui.do('/v1/shoes', { tableId: 'yen' }),
  ];
  await play(ann, annShoe, [bet('player', 500), bet('banker', 333)]);
  await play(wes, wesShoe, [bet('banker', 1000), bet('tie', 100)]);
  await step();
  await casino.operator.change('/v1/tables/solo', { rules: { bets: { tie: { pays: 9 } } }, reason: 'Offer' });
  await step();
  const { round: soloRound } = await play(ann, annShoe, [
    bet('player', 200),
    bet('banker', 200),
    bet('tie', 100),
  ]);

  let cutCardRound;
  do {
    await step();
    cutCardRound = (await play(yui, yuiShoe, [bet('player-dragon-bonus', 100)])).round;
  } while (!cutCardRound.lastInShoe);
  await step();
  await ann.do(`/v1/shoes/${annShoe.id}/finish`);
  return { soloRound, cutCardRound };
}

async function playAtDealerTable(casino, { ann, bob, wes }, step) {
  const act = async (caller, path, body?) => {
    await step();
    return caller.do(path, body);
  };
  const open = () => act(casino.operator, '/v1/tables/dealer/rounds');
  const place = (account, { id }, ...bets) => act(account, `/v1/rounds/${id}/bets`, { bets });
  await casino.table('dealer', {}, { id: 'dealer' });

  await act(casino.operator, `/v1/rounds/${(await open()).id}/deal`);
  const voidRound = await open();
  await place(ann, voidRound, bet('tie', 100));
  await act(casino.operator, `/v1/rounds/${voidRound.id}/void`, { reason: 'The camera failed' });

  const sharedRound = await open();
  await place(ann, sharedRound, bet('player', 700), bet('banker', 101));
  const { bets } = await place(bob, sharedRound, bet('banker', 400), bet('tie', 150));
  await casino.operator.change('/v1/tables/dealer', {
    rules: { bets: { banker: { commissionPercent: 4 } } },
  });
  await act(bob, `/v1/bets/${bets[1].id}/cancel`);
  await place(wes, sharedRound, bet('player', 300));
  await act(casino.operator, `/v1/rounds/${sharedRound.id}/deal`);

  const openRound = await open();
  await place(bob, openRound, bet('player', 250));
  return { voidRound, sharedRound, openRound };
}

async function playAtTimedTable(casino, { ann }) {
  await casino.table('timed', { bettingSeconds: 1, pauseSeconds: 0 }, { id: 'timed' });
  const { bets } = await eventually(async () => {
    const { currentRoundId } = await ann.read('/v1/tables/timed');
    return ann.do(`/v1/rounds/${currentRoundId}/bets`, { bets: [bet('banker', 120)] });
  });
  await casino.operator.change('/v1/tables/timed', { status: 'closed', reason: 'End of the day' });
  await eventually(async () => (await ann.read('/v1/tables/timed')).currentRoundId === null);
  return { timedRound: { id: bets[0].roundId } };
}

async function changeAccounts({ operator }) {
  await operator.change('/v1/accounts/yui', { status: 'suspended', reason: 'Asked for a break' });
  await operator.do('/v1/accounts/ann/transfers', { kind: 'withdrawal', amount: 5000, reference: 'w-1' });
  await operator.do('/v1/accounts/bob/transfers', { kind: 'adjustment', amount: -25, reason: 'A fee' });
}
