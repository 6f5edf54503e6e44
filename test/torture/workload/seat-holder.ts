import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { createParser } from 'eventsource-parser';
import { eventually } from '../../harness/processes.js';
import type { Credential } from '../model/check-access.js';
import { compareSeats, type SeatHistory, type SeatResponse } from '../model/check-seats.js';
import type { SimulatedBettor } from './casino.js';
import type { Lobby } from './lobby.js';
import type { Actor, Workload } from './workload.js';

/** A stream is never silent for more than five seconds, unless its instance is frozen. */
const SILENCE_TIMEOUT_MS = 7000;
const SEATED_TIMEOUT_MS = 20_000;

/** A change reaches a seat within a second, and a change of totals within two. */
const SETTLING_MS = 3000;

/** Holds one seat's stream for as long as it lasts, and then opens another on any instance. */
export class SeatHolder {
  readonly history: SeatHistory;
  private readonly name: string;
  private readonly actor: Actor;
  private readonly leaving = new AbortController();
  private readonly holding: Promise<void>;
  /** Null while no stream is open. */
  private copy: SeatResponse | null = null;

  constructor(
    private readonly workload: Workload,
    bettor: SimulatedBettor,
    private readonly lobby: Lobby,
    tableId: string,
  ) {
    this.name = `the seat of ${bettor.name} at ${tableId}`;
    this.history = { accountId: bettor.id, tableId, states: [] };
    this.actor = workload.actor(this.name, () => lobby.token());
    this.holding = this.hold().catch((error: unknown) =>
      workload.network.findings.add('A seat could not be held', `${this.name}: ${String(error)}`),
    );
  }

  /** Call this once the service is at rest. The copy is taken first, so that the read cannot be what repairs it. */
  async compareWithFreshRead(): Promise<void> {
    const { findings, archived } = this.workload.network;
    await sleep(SETTLING_MS);
    const copy = await eventually(() => this.copy, SEATED_TIMEOUT_MS).catch(() => null);
    this.leaving.abort();
    await this.holding;
    if (!copy) {
      findings.add('A seat had no stream at the end', this.name);
      return;
    }
    const fresh = await this.actor.client.read<SeatResponse>(`/tables/${this.history.tableId}/seat`);
    compareSeats(this.name, copy, fresh, archived.latestCutMs, findings);
  }

  private async hold(): Promise<void> {
    const { instances } = this.workload.network;
    while (!this.leaving.signal.aborted) {
      const token = await this.lobby.token();
      if (instances.size > 0) await this.listen(this.actor.random.pick([...instances]).url, token);
      this.copy = null;
      await sleep(this.actor.random.between(50, 500));
    }
  }

  /** Resolves when the connection ends, for whatever reason. */
  private listen(url: string, token: Credential): Promise<void> {
    const { seen, findings } = this.workload.network;
    const sentAtMs = performance.now();
    const options = {
      agent: false,
      headers: { authorization: `Bearer ${token.secret}` },
      signal: this.leaving.signal,
      timeout: SILENCE_TIMEOUT_MS,
    };
    const request = get(`${url}/v1/tables/${this.history.tableId}/seat/events`, options, (response) => {
      const { statusCode: status = 0 } = response;
      seen.add(`seat stream ${status}`);
      if (status === 401) token.refusedAtMs ??= performance.now();
      if (![200, 401, 503].includes(status)) findings.add(`A sound request got ${status}`, this.name);
      if (status !== 200) return void request.destroy();

      token.acceptedAtMs = Math.max(token.acceptedAtMs ?? 0, sentAtMs);
      const parser = createParser({ onEvent: ({ data }) => this.apply(JSON.parse(data) as SeatResponse) });
      response.setEncoding('utf8').on('data', (text: string) => parser.feed(text));
    });
    request.on('timeout', () => request.destroy()).on('error', () => undefined);
    return new Promise((resolve) => request.on('close', resolve));
  }

  private apply(changes: Partial<SeatResponse>): void {
    const { lastRound, balance } = (this.copy = { ...this.copy, ...changes } as SeatResponse);
    const { announcements } = this.workload;
    for (const round of [changes.round, changes.lastRound]) {
      if (!round) continue;
      announcements.round(round);
      for (const bet of round.bets) announcements.bet(bet);
    }
    if (!('lastRound' in changes || 'balance' in changes)) return;
    const settledBetIds = lastRound?.bets.filter(({ settlement }) => settlement).map(({ id }) => id) ?? [];
    const { latestCutMs } = this.workload.network.archived;
    this.history.states.push({ lastRoundId: lastRound?.id ?? null, settledBetIds, balance, latestCutMs });
  }
}
