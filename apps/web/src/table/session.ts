import { type Account, type BaccaratClient, isRefused, randomId, SoloSeat, type Table } from '#client';
import { type BetType, isSideBet, stakeLimits, type Wager } from '#client/rules';
import { formatBriefly } from '../parts/money.js';
import { betName } from '../parts/names.js';
import { betsOf, stakeOn } from './chips.js';
import { LiveTable } from './live-table.js';
import { type Pending, pendingOf, sendUntilKnown } from './pending.js';
import { Presenter } from './presenter.js';
import { plainWords } from './refusals.js';
import { Store, takesBets } from './state.js';

const PAUSED_POLL_MS = 5000;

/** One account at one table: what its buttons do. */
export class Session {
  readonly store: Store;
  private readonly leaving = new AbortController();
  private readonly presenter: Presenter;
  private readonly seat: SoloSeat;
  private readonly live: LiveTable;
  private readonly accountId: string;

  constructor(
    private readonly client: BaccaratClient,
    { id: accountId, balance }: Account,
    table: Table,
  ) {
    this.accountId = accountId;
    this.store = new Store(table, balance);
    this.presenter = new Presenter(client, accountId, this.store);
    this.seat = new SoloSeat(client, { tableId: table.id, accountId });
    this.live = new LiveTable(client, this.store, this.presenter, this.leaving.signal);
  }

  /** Answers the function that leaves the table. */
  start(): () => void {
    const pending = pendingOf(this.accountId);
    if (pending) this.store.set({ chips: pending.chips });
    if (pending) void this.whileSending(() => this.send(pending));
    if (this.store.state.table.mode === 'solo') void this.watchSoloTable();
    else this.live.follow().catch((error: unknown) => this.store.set({ message: plainWords(error) }));
    return () => this.leaving.abort();
  }

  addChip(type: BetType, amount: number): void {
    const { chips, held, table } = this.store.state;
    const { maxStake } = stakeLimits(table.rules, type);
    if (stakeOn([...held, ...chips], type) + amount <= maxStake) {
      this.setChips([...chips, { type, amount }]);
      return;
    }
    this.store.set({
      message: `The most on ${betName(type, table.game)} is ${formatBriefly(maxStake, table)}.`,
    });
  }

  setChips(chips: Wager[]): void {
    if (takesBets(this.store.state)) this.store.set({ chips, message: null });
  }

  /** `sending` is set before anything is awaited, so a second click finds the table closed. */
  async confirm(): Promise<void> {
    const { chips, table, openRound } = this.store.state;
    if (!takesBets(this.store.state) || chips.length === 0) return;
    const common = { tableId: table.id, chips };
    await this.whileSending(async () => {
      if (openRound)
        return this.send({ ...common, kind: 'shared', roundId: openRound.id, idempotencyKey: randomId() });
      const deal = async (): Promise<void> =>
        this.send({ ...common, kind: 'solo', hand: await this.seat.prepare(betsOf(chips)) });
      await deal().catch((error: unknown) => {
        if (isRefused(error, 'shoe-finished')) return deal();
        throw error;
      });
    });
  }

  async takeBack(): Promise<void> {
    if (!takesBets(this.store.state)) return;
    // Side bets go first, since a table may not let them stand alone.
    const bets = this.store.state.held.toSorted(
      (a, b) => Number(isSideBet(b.type)) - Number(isSideBet(a.type)),
    );
    await this.whileSending(async () => {
      try {
        for (const { id } of bets) await this.client.post('/v1/bets/{id}/cancel', { path: { id } });
      } finally {
        await Promise.allSettled([this.live.showHeld(), this.presenter.showBalance()]);
      }
    });
  }

  private async whileSending(work: () => Promise<void>): Promise<void> {
    this.store.set({ sending: 'yes', message: null });
    try {
      await work();
      this.store.set({ sending: 'no', message: null });
    } catch (error) {
      this.store.set({ sending: 'no', message: plainWords(error) });
      if (isRefused(error)) await this.showTable();
    }
  }

  private async send(pending: Pending): Promise<void> {
    const {
      store,
      seat,
      accountId,
      leaving: { signal },
    } = this;
    const onDoubt = (cause: unknown): void =>
      store.set({
        sending: 'doubt',
        message: isRefused(cause, 'unauthenticated') ? plainWords(cause) : null,
      });
    const persist = <Answer>(send: (isRepeat: boolean) => Promise<Answer>): Promise<Answer> =>
      sendUntilKnown(accountId, pending, send, { signal, onDoubt });

    if (pending.kind === 'solo') {
      const hand = await persist((isRepeat) => seat[isRepeat ? 'resend' : 'send'](pending.hand, { signal }));
      store.set({ chips: [], lastChips: pending.chips });
      void this.presenter.present(hand);
      if (hand.round.rulesVersion !== store.state.table.rulesVersion) await this.showTable();
    } else {
      const { roundId: id, idempotencyKey, chips } = pending;
      const request = { path: { id }, body: { bets: betsOf(chips) }, idempotencyKey, signal };
      const { bets } = await persist((isRepeat) =>
        this.client.post('/v1/rounds/{id}/bets', { ...request, isRepeat }),
      );
      const { held, openRound } = store.state;
      const added = bets.filter(
        (bet) => bet.roundId === openRound?.id && !held.some(({ id }) => id === bet.id),
      );
      store.set({ chips: [], lastChips: chips, held: [...held, ...added] });
      // Another window may hold bets too.
      void Promise.allSettled([this.live.showHeld(), this.presenter.showBalance()]);
    }
  }

  /** A solo table has no events, so a paused one is asked until it opens. */
  private async watchSoloTable(): Promise<void> {
    await Promise.all([this.showTable(), this.presenter.showBalance()]);
    while (!this.leaving.signal.aborted) {
      await new Promise((resolve) => setTimeout(resolve, PAUSED_POLL_MS));
      if (this.store.state.table.status === 'paused') await this.showTable();
    }
  }

  private async showTable(): Promise<void> {
    const path = { id: this.store.state.table.id };
    const table = await this.client.get('/v1/tables/{id}', { path }).catch(() => null);
    if (table) this.store.set({ table });
  }
}
