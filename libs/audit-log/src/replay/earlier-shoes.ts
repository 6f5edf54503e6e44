import { cardsInDealOrder } from '#baccarat';
import { clientSeedOf } from '#beacon';
import type { LoggedFact, RoundRow, State, DecisionContext } from '#casino';
import { dealRound, isLastRound } from '#fair-shoe';
import { throwViolation } from '../errors.js';
import { hasField } from './read-record.js';
import { expectLogged } from './compare.js';

/** The shoes that started before the range. Each is tracked until its first record in the range. */
export class EarlierShoes {
  private readonly ids = new Set<string>();

  constructor(private readonly state: State) {}

  prepare(record: Extract<LoggedFact, { shoeId: string }>, isInRange: boolean): void {
    const { shoeId } = record;
    if (record.type === 'shoe-started') {
      if (!isInRange) this.ids.add(shoeId);
      return;
    }
    const isEarlier = isInRange ? this.ids.delete(shoeId) : this.ids.has(shoeId);
    if (!isInRange && !isEarlier) throwViolation(`Shoe ${shoeId} has its rounds out of order.`);
    // A shoe that is reshuffled every round does not depend on its earlier rounds, so an export leaves them out.
    const shoe = this.state.get('shoe', shoeId);
    const rounds = hasField(record, 'number') ? record.number - 1 : record.rounds;
    const isBetweenRounds = this.state.latestRoundOf(shoe)?.status !== 'open';
    if (isEarlier && isBetweenRounds && shoe.reshuffle === 'every-round' && rounds > shoe.rounds) {
      this.state.put(['shoe', { ...shoe, rounds }]);
    }
  }

  /** An earlier round of a cut-card shoe comes without its rules or bets, so it is only dealt again. */
  redeal(record: LoggedFact<'round-finished' | 'solo-round'>, context: DecisionContext): void {
    this.prepare(record, false);
    const shoe = this.state.get('shoe', record.shoeId);
    const { id: shoeId, tableId, accountId } = shoe;
    if (this.state.latestRoundOf(shoe)?.lastInShoe)
      throwViolation(`Shoe ${shoeId} had its last round in round ${shoe.rounds}.`);
    const number = shoe.rounds + 1;
    const key = context.seeds.keyOf(shoe, number);
    const isSolo = record.type === 'solo-round';
    const signature = !isSolo && record.beacon?.signature;
    const clientSeed = isSolo ? record.clientSeed : signature ? clientSeedOf(context.hashes, signature) : '';
    const dealt = isSolo || !record.voidCause ? dealRound(context.hashes, shoe, shoe, key, clientSeed) : null;
    const result = { cards: dealt && cardsInDealOrder(dealt.coup), winner: dealt && dealt.coup.winner };
    expectLogged(
      { ...record, accountId: isSolo ? record.accountId : null },
      { tableId, accountId, ...result },
    );

    const lastInShoe = isLastRound(shoe, shoe, number);
    this.state.put([
      'round',
      { id: record.roundId, shoeId, accountId, number, lastInShoe, status: 'settled' } as RoundRow,
    ]);
    this.state.forget('round', record.roundId);
    this.state.put(['shoe', { ...shoe, ...dealt?.state, rounds: number }]);
  }
}
