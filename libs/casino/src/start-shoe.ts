import { shoeSettingsOf } from '#baccarat';
import { SCHEME, startShoe } from '#fair-shoe';
import type { Actor, Command, Decision, FactOrRefusal, DecisionContext } from './decision.js';
import { finishRequestedBy, endShoe } from './finish-shoe.js';
import { notFound, Refusal } from './refusals.js';
import type { RowChange } from './rows.js';
import { forcedFinishOf, type ShoeRef } from './shoes.js';
import type { RowMappers, State } from './state.js';
import { checkTableOpen, checkTableAccess, checkTableExistsFor, wrongTableMode } from './table-access.js';

type ShoeOwner = Omit<ShoeRef, 'id'>;

export function checkNewShoe(state: State, { tableId, accountId }: ShoeOwner): Refusal | undefined {
  const table = state.find('game_table', tableId);
  if (!table) return notFound('table', tableId);
  if (accountId === null) return table.mode === 'solo' ? wrongTableMode(table) : checkTableOpen(table);
  const account = state.find('account', accountId);
  if (!account) return notFound('account', accountId);
  return table.mode === 'solo'
    ? checkTableAccess(state, table, account, state.rulesOf(table))
    : (checkTableExistsFor(table, account) ?? wrongTableMode(table));
}

/** If `accountId` is null, the shoe belongs to a shared table. */
export function shoeStarted(
  state: State,
  context: DecisionContext,
  seat: ShoeOwner,
): FactOrRefusal<'shoe-started'> {
  const refusal = checkNewShoe(state, seat);
  if (refusal) return refusal;
  const { tableId, accountId } = seat;
  const active = state.activeShoeOf(seat);
  if (active) return new Refusal('already-exists', `Shoe ${active.id} is still live at table ${tableId}.`);

  const shoeId = context.newId('shoe');
  const settings = shoeSettingsOf(state.rulesOf(state.get('game_table', tableId)));
  const { commitment, sealedSeed } = context.seeds.create(shoeId);
  const { state: cards, burnCard } = startShoe(context.hashes, settings, commitment);
  const published = { shoeId, tableId, accountId, ...settings, commitment, burnCard };
  return {
    type: 'shoe-started',
    at: context.now,
    scheme: SCHEME,
    ...published,
    private: { ...cards, sealedSeed, serverRun: context.serverRun },
  };
}

/** Ends the account's live shoe at a solo table, if it has one, and starts another. */
export function* replaceSoloShoe(
  state: State,
  context: DecisionContext,
  actor: Actor,
  seat: { tableId: string; accountId: string },
): Decision {
  const previous = checkNewShoe(state, seat) ?? state.activeShoeOf(seat);
  if (previous instanceof Refusal) return yield previous;
  if (previous)
    yield* endShoe(
      state,
      context,
      previous.id,
      forcedFinishOf(state, context, previous) ?? finishRequestedBy(actor, 'A new shoe was started.'),
    );
  yield shoeStarted(state, context, seat);
}

export const startSoloShoe = (seat: { tableId: string; accountId: string }): Command => ({
  needs: { of: 'seat', ...seat },
  decide: (state, context, actor) => replaceSoloShoe(state, context, actor, seat),
});

export const SHOE_START_ROWS: RowMappers<'shoe-started'> = {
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
