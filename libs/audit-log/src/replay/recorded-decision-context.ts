import type { Beacons, LoggedFact, RecordFields, ShoeSeeds, ShoeRow, DecisionContext } from '#casino';
import { earlierKey, type Hashes } from '#fair-shoe';
import { expectSame, throwViolation } from '../errors.js';

type AnyFields = Partial<
  RecordFields['solo-round'] & Pick<ShoeRow, 'commitment'> & { type: string; seed: string; sessionId: string }
>;

/** The latest verified key of each active shoe. A new key only has to be hashed back to that one. */
export type VerifiedKeys = Map<string, { number: number; key: string }>;

/** Gives a decision the time, the ids, the key and the beacon that a record says it had. */
export class RecordedDecisionContext implements DecisionContext, ShoeSeeds, Beacons {
  readonly now: string;
  readonly serverRun = null;
  readonly seeds: ShoeSeeds = this;
  readonly beacons: Beacons = this;
  /** The ids in the record that the decision used as new ids. */
  readonly newIds: string[] = [];
  private readonly fields: AnyFields;
  private bets = 0;
  private entries = 0;

  constructor(
    readonly hashes: Hashes,
    private readonly verifiedKeys: VerifiedKeys,
    private readonly record: LoggedFact,
  ) {
    this.now = record.at;
    this.fields = record as AnyFields;
  }

  newId(of: Parameters<DecisionContext['newId']>[0]): string {
    const id = this.nextId(of);
    if (id) this.newIds.push(id);
    return id ?? '';
  }

  create(): Pick<ShoeRow, 'commitment' | 'sealedSeed'> {
    return { commitment: this.fields.commitment as string, sealedSeed: '' };
  }

  keyOf({ id, commitment }: ShoeRow, number: number): string {
    const isRound = this.fields.type !== 'shoe-finished';
    if (isRound) expectSame("The round's number", this.fields.number, number);
    const key = (isRound ? this.fields.key : this.fields.seed) as string;
    const verified = this.verifiedKeys.get(id) ?? { number: 0, key: commitment };
    if (earlierKey(this.hashes, key, number - verified.number) !== verified.key) {
      const name = isRound ? `The key of round ${number}` : 'The seed';
      throwViolation(
        `${name} does not hash to key ${verified.number} of shoe ${id}, which is ${verified.key}.`,
      );
    }
    this.verifiedKeys.set(id, { number, key });
    return key;
  }

  isDamaged(): boolean {
    return false;
  }

  current(): ReturnType<Beacons['current']> {
    if (this.record.type !== 'round-opened' || !this.record.beacon)
      throwViolation("It names no beacon, though its table's rules ask for one.");
    return { chain: this.record.beacon.chain, newestAtMs: 0 };
  }

  isOut(): boolean {
    return this.signatureOf() !== undefined;
  }

  signatureOf(): string | undefined {
    return (this.record.type === 'round-finished' && this.record.beacon?.signature) || undefined;
  }

  private nextId(of: Parameters<DecisionContext['newId']>[0]): string | undefined {
    switch (of) {
      case 'shoe':
        return this.fields.shoeId;
      case 'round':
        return this.fields.roundId;
      case 'bet':
        return this.fields.bets?.[this.bets++]?.id;
      case 'ledger-entry':
        return this.fields.ledger?.[this.entries++]?.id;
      case 'session':
        return this.fields.sessionId;
      case 'unlogged':
        return undefined;
    }
  }
}
