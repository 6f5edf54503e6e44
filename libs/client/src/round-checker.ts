import type { Rules } from '#baccarat';
import { LAST_ROUND } from '#fair-shoe';
import type { BaccaratClient } from './client.js';
import type { Bet, Round, Shoe, Table } from './schemas.js';
import { positionAfter, type ShoePosition, startPosition } from './shoe-position.js';
import { type Check, type Evidence, type Verification, verificationOf, verifyRound } from './verify-round.js';

const SHOES_KEPT = 100;

/** Fetches what a round's check needs. What it saw first, it keeps: a later answer cannot replace it. */
export class RoundChecker {
  private readonly shoes = new Map<string, { start: ShoePosition; latest: ShoePosition }>();
  private readonly rules = new Map<string, Rules>();

  constructor(private readonly client: BaccaratClient) {}

  /** Call it before betting, so that rounds are held to the commitment that was shown then. */
  noteShoe(shoe: Shoe): ShoePosition {
    const start = this.shoes.get(shoe.id)?.start ?? startPosition(shoe);
    if (!this.shoes.has(shoe.id)) this.shoes.set(shoe.id, { start, latest: start });
    for (const id of [...this.shoes.keys()].slice(0, -SHOES_KEPT)) this.shoes.delete(id);
    return start;
  }

  noteTable({ id, rulesVersion, rules }: Table): void {
    const name = `${id}/${rulesVersion}`;
    if (!this.rules.has(name)) this.rules.set(name, rules);
  }

  /** It never rejects: when the evidence cannot be fetched, the verdict is `inconclusive`. */
  async check(
    round: Round,
    bets: readonly Bet[] = round.bets ?? [],
    accepted: readonly Bet[] = [],
  ): Promise<Verification> {
    try {
      const id = round.shoeId;
      const known = this.shoes.get(id);
      const start = known?.start ?? this.noteShoe(await this.client.get('/v1/shoes/{id}', { path: { id } }));
      const from = known && known.latest.rounds < round.number ? known.latest : start;
      const { verification, next } = await this.checkFrom(from, { round, bets, accepted });
      const kept = this.shoes.get(id);
      if (kept && next && next.rounds > kept.latest.rounds) kept.latest = next;
      return verification;
    } catch (error) {
      return verificationOf([notFetched(error)]);
    }
  }

  /** Checks a round against a position taken earlier. `next` is the position after it, if that is known. */
  async checkFrom(
    from: ShoePosition,
    played: Pick<Evidence, 'round' | 'bets' | 'sent' | 'accepted'>,
  ): Promise<{ verification: Verification; next: ShoePosition | null }> {
    const { round } = played;
    let position: ShoePosition, rules: Rules;
    try {
      position = await this.catchUp(from, round.number - 1);
      rules = await this.rulesOf(round);
    } catch (error) {
      return { verification: verificationOf([notFetched(error)]), next: null };
    }
    try {
      return {
        verification: verifyRound({ ...played, position, rules }),
        next: positionAfter(position, round),
      };
    } catch (error) {
      const detail = `The answer is malformed: ${(error as Error).message}`;
      return { verification: verificationOf([{ name: 'round', verdict: 'failed', detail }]), next: null };
    }
  }

  /** Follows the shoe's history up to a round. It stops short at one that is missing or untrue. */
  async catchUp(from: ShoePosition, rounds = LAST_ROUND, signal?: AbortSignal): Promise<ShoePosition> {
    if (from.rounds >= rounds) return from;
    const query = { shoeId: from.shoeId, limit: LAST_ROUND };
    const { data } = await this.client.get('/v1/rounds', { query, signal });
    const byNumber = new Map(data.map((round) => [round.number, round]));
    let position = from;
    while (position.rounds < rounds) {
      const round = byNumber.get(position.rounds + 1);
      const next = round && positionAfter(position, round);
      if (!next) break;
      position = next;
    }
    return position;
  }

  private async rulesOf({ tableId: id, rulesVersion: version }: Round): Promise<Rules> {
    const name = `${id}/${version}`;
    const rules =
      this.rules.get(name) ??
      (await this.client.get('/v1/tables/{id}/rules/{version}', { path: { id, version } })).rules;
    this.rules.set(name, rules);
    return rules;
  }
}

function notFetched(error: unknown): Check {
  const detail = `What the check needs could not be fetched. ${(error as Error).message}`;
  return { name: 'round', verdict: 'inconclusive', detail };
}
