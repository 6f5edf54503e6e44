import { setMaxListeners } from 'node:events';
import type { Round } from '#client';
import { pause } from '../../libs/client/src/timers.js';
import type { BenchAccount } from '../bench-server.js';
import { ConnectionPool } from '../connection.js';

/** Bets are spread over this share of the betting window, so that a refusal is the service's doing. */
const BETTING_SHARE = 0.85;

/** What all the bettors of one measurement share. */
export class Game {
  readonly pool: ConnectionPool;
  /** Bettors bet on the rounds that open after this time. */
  startsAtMs = Infinity;
  readonly resultDelaysMs: number[] = [];
  readonly refusals: string[] = [];
  droppedStreams = 0;
  failedReads = 0;

  constructor(
    public url: string,
    readonly rounds: number,
  ) {
    this.pool = new ConnectionPool(url);
  }
}

/** Bets once a round, and times each result. A subclass learns about the table as one kind of front end does. */
export abstract class Bettor {
  private readonly leaving = new AbortController();
  protected readonly signal = this.leaving.signal;
  private readonly playedRoundIds = new Set<string>();
  private readonly timedRoundIds = new Set<string>();

  constructor(
    protected readonly game: Game,
    protected readonly account: BenchAccount,
    protected readonly tableId: string,
  ) {
    setMaxListeners(0, this.signal);
  }

  /** Resolves when the bettor first sees the table. */
  abstract sitDown(): Promise<void>;

  leave(): void {
    this.leaving.abort();
  }

  protected afterBet(): void {}

  protected seeOpenRound(round: Round): void {
    const { game, playedRoundIds } = this;
    if (playedRoundIds.has(round.id) || playedRoundIds.size === game.rounds) return;
    if (Date.parse(round.openedAt) < game.startsAtMs) return;
    playedRoundIds.add(round.id);
    void this.bet(round);
  }

  /** A result counts only with the account's settlement. */
  protected seeFinishedRound({ id, result, closesAt, bets }: Round): void {
    if (!result || !bets?.[0]?.settlement || this.timedRoundIds.has(id)) return;
    this.timedRoundIds.add(id);
    this.game.resultDelaysMs.push(Date.now() - Date.parse(closesAt ?? ''));
  }

  private async bet({ id, openedAt, closesAt }: Round): Promise<void> {
    const windowMs = Date.parse(closesAt ?? '') - Date.parse(openedAt);
    await pause(Date.parse(openedAt) + Math.random() * BETTING_SHARE * windowMs - Date.now(), this.signal);
    if (this.signal.aborted) return;
    const bets = [{ type: Math.random() < 0.5 ? 'player' : 'banker', amount: 100 }];
    await this.game.pool
      .use((connection) => connection.post(`/v1/rounds/${id}/bets`, this.account.token, { bets }))
      .catch((error: unknown) => this.game.refusals.push(String(error)));
    this.afterBet();
  }
}
