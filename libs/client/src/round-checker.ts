import type { Rules } from '#baccarat';
import { type Chain, parseChain, QUICKNET } from '#beacon';
import { LAST_ROUND } from '#fair-shoe';
import { portableHashes } from '#fair-shoe/portable-hashes';
import { checkBeacon, type Sighting } from './check-beacon.js';
import { type Check, checkOf } from './checks.js';
import type { BaccaratClient } from './client.js';
import type { Bet, Round, Shoe, Table } from './schemas.js';
import { positionAfter, type ShoePosition, startPosition } from './shoe-position.js';
import { type Evidence, type Verification, verificationOf, verifyRound } from './verify-round.js';

const SHOES_KEPT = 100;
const ROUNDS_KEPT = 1000;
/** A shoe's newest positions are kept, so that a recent round can be checked again without a request. */
const POSITIONS_KEPT = 4;

export interface CheckerOptions {
  /** The hashes of the drand chains that you trust in addition to quicknet. Never take one from the service. */
  beaconChains?: readonly string[];
}

/**
 * Fetches the data needed to verify rounds. It keeps the first commitment, rules and closing time that it sees, so
 * the service cannot replace them later.
 */
export class RoundChecker {
  private readonly shoes = new Map<string, { start: ShoePosition; recent: ShoePosition[] }>();
  private readonly rules = new Map<string, Rules>();
  private readonly announcedRounds = new Map<string, Sighting>();
  private readonly chains = [QUICKNET];
  private readonly namedChains: string[];

  constructor(
    private readonly client: BaccaratClient,
    { beaconChains = [] }: CheckerOptions = {},
  ) {
    this.namedChains = beaconChains.map((hash) => hash.trim().toLowerCase());
  }

  /** Call this before betting, so that rounds are checked against the commitment that was shown then. */
  noteShoe(shoe: Shoe): ShoePosition {
    const start = this.shoes.get(shoe.id)?.start ?? startPosition(shoe);
    if (!this.shoes.has(shoe.id)) this.shoes.set(shoe.id, { start, recent: [] });
    for (const id of [...this.shoes.keys()].slice(0, -SHOES_KEPT)) this.shoes.delete(id);
    return start;
  }

  noteTable({ id, rulesVersion, rules }: Table): void {
    const name = `${id}/${rulesVersion}`;
    if (!this.rules.has(name)) this.rules.set(name, rules);
  }

  /**
   * Call this with an open round, so that the round is checked against the closing time and beacon that were shown
   * then. When a bet or cancellation is accepted, call it again with the time, on your own clock, at which you first
   * sent that request.
   */
  noteRound({ id, closesAt, beacon }: Round, tookBetsAtMs = -Infinity): void {
    const first: Sighting = this.announcedRounds.get(id) ?? { closesAt, beacon };
    this.announcedRounds.set(id, {
      ...first,
      tookBetsAtMs: Math.max(first.tookBetsAtMs ?? -Infinity, tookBetsAtMs),
    });
    for (const old of [...this.announcedRounds.keys()].slice(0, -ROUNDS_KEPT))
      this.announcedRounds.delete(old);
  }

  /** Verifies a finished round. It never rejects: if the evidence cannot be fetched, the verdict is `inconclusive`. */
  async check(
    round: Round,
    bets: readonly Bet[] = round.bets ?? [],
    accepted: readonly Bet[] = [],
  ): Promise<Verification> {
    try {
      const id = round.shoeId;
      const start =
        this.shoes.get(id)?.start ?? this.noteShoe(await this.client.get('/v1/shoes/{id}', { path: { id } }));
      const from = this.newestPosition(start, round.number - 1);
      return (await this.checkFrom(from, { round, bets, accepted })).verification;
    } catch (error) {
      return verificationOf([fetchFailureCheck(error)]);
    }
  }

  /** Returns the shoe's position after that many rounds. It makes a request only for rounds that it has not checked. */
  async positionOf(shoe: Shoe, rounds: number, signal?: AbortSignal): Promise<ShoePosition> {
    const start = this.noteShoe(shoe);
    const position = await this.catchUp(this.newestPosition(start), rounds, signal);
    this.notePosition(position);
    return position;
  }

  /** Verifies a solo hand against what was sent, and against the position that was known before it was sent. */
  async checkSolo(
    from: ShoePosition,
    played: Pick<Evidence, 'round' | 'bets' | 'sent'>,
  ): Promise<{ verification: Verification; next: ShoePosition | null }> {
    const { verification, next } = await this.checkFrom(from, played);
    const [due, { number }] = [from.rounds + 1, played.round];
    // A house that could insert rounds could choose among keys, and so among cards.
    const skipped = number > due ? [checkOf('rounds-skipped', { due, number })] : [];
    return { verification: verificationOf([...skipped, ...verification.checks]), next };
  }

  /** Checks a round against a position taken earlier. `next` is the position after it, if that is known. */
  async checkFrom(
    from: ShoePosition,
    played: Pick<Evidence, 'round' | 'bets' | 'sent' | 'accepted'>,
  ): Promise<{ verification: Verification; next: ShoePosition | null }> {
    const { round } = played;
    let position: ShoePosition, rules: Rules, beacon: Check | undefined;
    try {
      position = await this.catchUp(from, round.number - 1);
      rules = await this.rulesOf(round);
      beacon = await checkBeacon(round, await this.chainsFor(round), this.announcedRounds.get(round.id));
    } catch (error) {
      return { verification: verificationOf([fetchFailureCheck(error)]), next: null };
    }
    try {
      const next = positionAfter(position, round);
      for (const reached of [position, next]) this.notePosition(reached);
      return { verification: verifyRound({ ...played, position, rules, beacon }), next };
    } catch (error) {
      const malformed = checkOf('answer-malformed', { reason: (error as Error).message });
      return { verification: verificationOf([malformed]), next: null };
    }
  }

  /** Advances the position through the shoe's history. It stops early at a round that is missing or fails to verify. */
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

  private notePosition(position: ShoePosition | null): void {
    const kept = position && this.shoes.get(position.shoeId);
    if (!position || kept?.start.commitment !== position.commitment) return;
    if (position.rounds > (kept.recent.at(-1)?.rounds ?? 0))
      kept.recent = [...kept.recent, position].slice(-POSITIONS_KEPT);
  }

  /** Returns the newest known position of a shoe that is not past that many rounds. */
  private newestPosition(start: ShoePosition, rounds = LAST_ROUND): ShoePosition {
    return this.shoes.get(start.shoeId)?.recent.findLast((each) => each.rounds <= rounds) ?? start;
  }

  /** The service supplies the parameters of a chain that the user named, and they must match the user's hash. */
  private async chainsFor({ beacon }: Round): Promise<Chain[]> {
    const named = this.namedChains.find((hash) => hash === beacon?.chain);
    if (named && !this.chains.some(({ hash }) => hash === named))
      this.chains.push(parseChain(portableHashes, await this.client.get('/v1/beacon/chain'), named));
    return this.chains;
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

function fetchFailureCheck(error: unknown): Check {
  return checkOf('evidence-unavailable', { reason: (error as Error).message });
}
