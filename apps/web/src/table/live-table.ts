import {
  type BaccaratClient,
  type Bet,
  isRefused,
  type Round,
  RoundChecker,
  type Snapshot,
  type TableEvent,
} from '#client';
import { collect } from '../parts/collect.js';
import type { Presenter } from './presenter.js';
import type { Outcome, Store } from './state.js';

const REJOIN_MS = 1000;

/** Keeps the page in step with a shared table. */
export class LiveTable {
  private readonly checker: RoundChecker;
  private heldReads = 0;

  constructor(
    private readonly client: BaccaratClient,
    private readonly store: Store,
    private readonly presenter: Presenter,
    private readonly signal: AbortSignal,
  ) {
    this.checker = new RoundChecker(client);
  }

  async follow(): Promise<void> {
    const { store, signal } = this;
    const onConnection = (isConnected: boolean): void => store.set({ isConnected });
    while (!signal.aborted) {
      try {
        for await (const event of this.client.events(store.state.table.id, { signal, onConnection })) {
          await this.apply(event);
        }
      } catch (error) {
        onConnection(false);
        // A read that an event called for has failed. A new snapshot makes up for it.
        if (isRefused(error) && error.status < 429) throw error;
        await new Promise((resolve) => setTimeout(resolve, REJOIN_MS));
      }
    }
  }

  async showHeld(): Promise<void> {
    const read = ++this.heldReads;
    const { openRound } = this.store.state;
    const bets = openRound ? await this.betsIn(openRound) : [];
    if (read !== this.heldReads || this.store.state.openRound !== openRound) return;
    this.store.set({ held: bets.filter(({ status }) => status === 'open') });
  }

  private async apply(event: TableEvent): Promise<void> {
    const { store, checker, presenter } = this;
    switch (event.type) {
      case 'snapshot':
        return this.join(event.data);
      case 'round-opened': {
        store.set({ openRound: event.data, held: [], message: null });
        return;
      }
      case 'round-settled':
      case 'round-voided':
        store.set({ openRound: null, chips: [] });
        return this.showFinished(event.data);
      case 'shoe-started':
        checker.noteShoe(event.data);
        store.set({ shoe: event.data });
        return presenter.showRoads(event.data.id);
      case 'table-changed':
        checker.noteTable(event.data);
        {
          store.set({ table: event.data });
          return;
        }
      case 'shoe-finished':
    }
  }

  private async join({ serverTime, table, shoe, round }: Snapshot): Promise<void> {
    const { store, checker, presenter, signal } = this;
    store.set({ table, shoe, openRound: round, clockOffsetMs: Date.parse(serverTime) - Date.now() });
    checker.noteTable(table);
    if (shoe) checker.noteShoe(shoe);
    await Promise.all([this.showHeld(), presenter.showBalance(), shoe && presenter.showRoads(shoe.id)]);

    // A bet may have been settled while the page was away.
    const { data } = await this.client.get('/v1/rounds', { query: { tableId: table.id, limit: 2 }, signal });
    const last = data.find(({ id, status }) => status !== 'open' && id !== round?.id);
    if (last && last.id !== store.state.outcome?.round.id)
      store.set({ outcome: await this.outcomeOf(last), dealt: Infinity });
  }

  private async showFinished(round: Round): Promise<void> {
    const outcome = await this.outcomeOf(round);
    this.store.set({ held: [] });
    // Not awaited, since the next round may open while the cards are still being turned.
    void this.presenter.present(outcome);
  }

  private async outcomeOf(round: Round): Promise<Outcome> {
    const bets = await this.betsIn(round);
    const accepted = this.store.state.held.filter(({ roundId }) => roundId === round.id);
    const outcome = { round, bets, verification: await this.checker.check(round, bets, accepted) };
    if (outcome.verification.verdict === 'failed') this.store.set({ failure: outcome });
    return outcome;
  }

  private betsIn({ id }: Round): Promise<Bet[]> {
    const query = { roundId: id, order: 'asc', limit: 200 } as const;
    return collect(this.client.list('/v1/bets', { query, signal: this.signal }));
  }
}
