import { shoeSettingsOf } from '#baccarat';
import { SCHEME, startShoe } from '#fair-shoe';
import type { Command, Made, World } from './decision.js';
import { askedBy, endShoe } from './finish-shoe.js';
import { notFound, Refusal } from './refusals.js';
import type { RowChange } from './rows.js';
import { outdatedBy, type ShoePlace } from './shoes.js';
import type { RowsOf, State } from './state.js';
import { checkOpen, checkSeat, wrongMode } from './table-access.js';

type Seat = Omit<ShoePlace, 'id'>;

function checkNewShoe(state: State, { tableId, accountId }: Seat): Refusal | undefined {
  const table = state.find('game_table', tableId);
  if (!table) return notFound('table', tableId);
  if (accountId === null) return table.mode === 'solo' ? wrongMode(table) : checkOpen(table);
  const account = state.find('account', accountId);
  if (!account) return notFound('account', accountId);
  return table.mode === 'solo' ? checkSeat(table, account, state.rulesOf(table)) : wrongMode(table);
}

/** With no account, the shoe is a shared table's. */
export function shoeStarted(state: State, world: World, seat: Seat): Made<'shoe-started'> {
  const refusal = checkNewShoe(state, seat);
  if (refusal) return refusal;
  const { tableId, accountId } = seat;
  const live = state.activeShoeOf(seat);
  if (live) return new Refusal('already-exists', `Shoe ${live.id} is still live at table ${tableId}.`);

  const shoeId = world.newId('shoe');
  const settings = shoeSettingsOf(state.rulesOf(state.get('game_table', tableId)));
  const { commitment, sealedSeed } = world.seeds.create(shoeId);
  const { state: cards, burnCard } = startShoe(world.hashes, settings, commitment);
  const published = { shoeId, tableId, accountId, ...settings, commitment, burnCard };
  return {
    type: 'shoe-started',
    at: world.now,
    scheme: SCHEME,
    ...published,
    private: { ...cards, sealedSeed },
  };
}

export const startSoloShoe = (seat: { tableId: string; accountId: string }): Command => ({
  needs: { of: 'seat', ...seat },
  *decide(state, world, actor) {
    const earlier = checkNewShoe(state, seat) ?? state.activeShoeOf(seat);
    if (earlier instanceof Refusal) return yield earlier;
    if (earlier)
      yield* endShoe(
        state,
        world,
        earlier.id,
        outdatedBy(state, earlier) ?? askedBy(actor, 'A new shoe was started.'),
      );
    yield shoeStarted(state, world, seat);
  },
});

export const SHOE_START_ROWS: RowsOf<'shoe-started'> = {
  'shoe-started'(fact, state) {
    const { shoeId: id, tableId, accountId, commitment, burnCard, at } = fact;
    const brandId = accountId && state.get('account', accountId).brandId;
    const start = {
      id,
      tableId,
      accountId,
      brandId,
      ...shoeSettingsOf(fact),
      commitment,
      burnCard,
      ...fact.private,
    };
    const finish = {
      retirement: null,
      seed: null,
      finishedAt: null,
      finishCause: null,
      finishBy: null,
      finishReason: null,
    };
    const shoe: RowChange = [
      'shoe',
      { ...start, status: 'active', rounds: 0, createdAt: at, lastPlayedAt: at, ...finish },
    ];
    return accountId === null ? [shoe, state.changed('game_table', tableId, { currentShoeId: id })] : [shoe];
  },
};
