import type { BaccaratClient } from '#client';
import { cardCountOf } from '#client/rules';
import { coupOf } from '../parts/hands.js';
import type { Outcome, Store } from './state.js';

const CARD_MS = 380;

/** Turns the cards over one by one. The balance and the roads wait, or they would give the result away. */
export class Presenter {
  private balanceReads = 0;
  private roadReads = 0;

  constructor(
    private readonly client: BaccaratClient,
    private readonly accountId: string,
    private readonly store: Store,
  ) {}

  async present(outcome: Outcome): Promise<void> {
    const { store } = this;
    const coup = coupOf(outcome.round);
    const isStill = matchMedia('(prefers-reduced-motion: reduce)').matches || document.hidden;
    store.set({ outcome, dealt: 0, ...(outcome.verification.verdict === 'failed' && { failure: outcome }) });
    for (let dealt = 1; coup && !isStill && dealt <= cardCountOf(coup); dealt++) {
      store.set({ dealt });
      await new Promise((resolve) => setTimeout(resolve, CARD_MS));
      if (store.state.outcome !== outcome) return;
    }
    store.set({ dealt: Infinity });
    await Promise.all([this.showBalance(), this.showRoads(store.state.shoe?.id ?? outcome.round.shoeId)]);
  }

  /** Read afresh: the balance in a repeated answer is that of its time. A failed read keeps the old one. */
  async showBalance(): Promise<void> {
    const read = ++this.balanceReads;
    const path = { id: this.accountId };
    const account = await this.client.get('/v1/accounts/{id}', { path }).catch(() => null);
    if (account && read === this.balanceReads) this.store.set({ balance: account.balance });
  }

  async showRoads(id: string): Promise<void> {
    const read = ++this.roadReads;
    const roads = await this.client.get('/v1/shoes/{id}/roads', { path: { id } }).catch(() => null);
    if (roads && read === this.roadReads) this.store.set({ roads });
  }
}
