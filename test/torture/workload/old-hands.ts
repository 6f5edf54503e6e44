import { eventually } from '../../harness/processes.js';
import type { PlayResponse } from '../model/acknowledgements.js';
import type { Random } from '../support/random.js';
import type { CredentialSource } from './client.js';
import type { Network } from './network.js';
import { describeRequest, type Request, type Response, send } from './send.js';

const MAX_HANDS = 20_000;
const REPEATS_EACH_SIDE = 3;

interface Hand {
  request: Request;
  bearer: CredentialSource;
  roundId: string;
  finishedAtMs: number;
}

/** Remembers recent solo hands, and asks for them again on both sides of the archive's cut. */
export class OldHands {
  private readonly hands: Hand[] = [];

  constructor(private readonly network: Network) {}

  add(request: Request, bearer: CredentialSource, { round }: PlayResponse): void {
    this.hands.push({ request, bearer, roundId: round.id, finishedAtMs: Date.parse(round.finishedAt ?? '') });
    if (this.hands.length > MAX_HANDS) this.hands.shift();
  }

  /** The cut must not move meanwhile. A hand from before it must get 410, and a later one its own round. */
  async repeatAround(cutMs: number, random: Random): Promise<void> {
    const inOrder = this.hands.toSorted((one, other) => one.finishedAtMs - other.finishedAtMs);
    const before = inOrder.filter(({ finishedAtMs }) => finishedAtMs < cutMs);
    const after = inOrder.slice(before.length);
    const anyOf = (hands: Hand[]): Hand[] =>
      hands.length > 0 ? Array.from({ length: REPEATS_EACH_SIDE }, () => random.pick(hands)) : [];
    // One request is never sent twice at once, so a hand that is picked again is left out.
    const chosen = new Set([...before.slice(-1), ...after.slice(0, 1), ...anyOf(before), ...anyOf(after)]);
    await Promise.all([...chosen].map((hand) => this.repeat(hand, hand.finishedAtMs < cutMs, random)));
  }

  private async repeat(
    { request, bearer, roundId }: Hand,
    isArchived: boolean,
    random: Random,
  ): Promise<void> {
    const { findings, seen } = this.network;
    for (const asked of [request, { method: 'GET', path: `/rounds/${roundId}` } as const]) {
      const { status, text } = await eventually(() => this.attempt(asked, bearer, random));
      const { id, round, code } = JSON.parse(text) as { id?: string; round?: { id: string }; code?: string };
      findings.compare(
        'An old hand got the wrong answer',
        describeRequest(asked),
        status < 300 ? `round ${String(round?.id ?? id)}` : `${status} ${String(code)}`,
        isArchived ? '410 archived' : `round ${roundId}`,
      );
    }
    seen.add(isArchived ? 'repeats before the cut' : 'repeats after the cut');
  }

  /** Returns null if a fault or an ended token kept the service from answering. */
  private async attempt(
    request: Request,
    bearer: CredentialSource,
    random: Random,
  ): Promise<Response | null> {
    const credential = await bearer();
    const response = await send(random.pick([...this.network.instances]).url, request, credential.secret);
    if (typeof response === 'string') return null;
    if (response.status === 401) credential.refusedAtMs ??= performance.now();
    return [401, 503].includes(response.status) ? null : response;
  }
}
