import { type Coup, shoeSettingsOf, type ShoeSettings } from '#baccarat';
import { clientSeedOf } from '#beacon';
import { dealRound, earlierKey, type ShoeState, startShoe } from '#fair-shoe';
import { portableHashes } from '#fair-shoe/portable-hashes';
import type { Round, Shoe } from './schemas.js';

/** Everything that is known about a shoe between two rounds. It is plain JSON, so it can be stored. */
export interface ShoePosition {
  shoeId: string;
  isShared: boolean;
  commitment: string;
  settings: ShoeSettings;
  /** When the shoe started. A position that an earlier release stored lacks it. */
  startedAt?: string;
  /** The number of finished rounds. `key` is the key of the last one, or the commitment if there is none. */
  rounds: number;
  key: string;
  cards: ShoeState;
}

export function startPosition(
  shoe: Pick<Shoe, 'id' | 'accountId' | 'commitment' | 'createdAt' | keyof ShoeSettings>,
): ShoePosition {
  const { id: shoeId, commitment } = shoe;
  const settings = shoeSettingsOf(shoe);
  const cards = startShoe(portableHashes, settings, commitment).state;
  return {
    shoeId,
    isShared: shoe.accountId === null,
    commitment,
    settings,
    startedAt: shoe.createdAt,
    rounds: 0,
    key: commitment,
    cards,
  };
}

/** The fields of a round that decide which cards its shoe has left. */
type Deal = Pick<Round, 'shoeId' | 'number' | 'status' | 'result' | 'proof' | 'beacon'>;

export function isNextRound(position: ShoePosition, { shoeId, number }: Deal): boolean {
  return shoeId === position.shoeId && number === position.rounds + 1;
}

export function hashesTo(key: string, previousKey: string): boolean {
  return /^[0-9a-f]{64}$/.test(key) && earlierKey(portableHashes, key) === previousKey;
}

export function redealRound(
  { settings, cards }: ShoePosition,
  { key, clientSeed }: NonNullable<Round['proof']>,
): { coup: Coup; state: ShoeState } {
  return dealRound(portableHashes, settings, cards, key, clientSeed);
}

/** Formats cards, totals and winner as one line, so that two results can be compared and shown. */
export function describeResult({ player, banker, winner, natural }: NonNullable<Round['result']>): string {
  const hand = ({ cards, total }: typeof player): string => `${cards.join(' ')} (${total})`;
  return `player ${hand(player)}, banker ${hand(banker)}, winner ${winner}${natural ? ', natural' : ''}`;
}

/** A shared round's client seed comes from its beacon, or is empty. Bettors cannot influence it. */
export const sharedSeedOf = ({ beacon }: Deal): string =>
  beacon?.signature ? clientSeedOf(portableHashes, beacon.signature) : '';

/**
 * Returns null unless the round is the shoe's next, and its key and cards verify. It does not check the beacon's
 * signature.
 */
export function positionAfter(position: ShoePosition, round: Deal): ShoePosition | null {
  const { proof, result, number } = round;
  if (!proof || !isNextRound(position, round) || !hashesTo(proof.key, position.key)) return null;
  if (position.isShared && proof.clientSeed !== sharedSeedOf(round)) return null;
  const next = { ...position, rounds: number, key: proof.key };
  if (!result) return position.isShared && round.status === 'void' ? next : null;
  const { coup, state } = redealRound(position, proof);
  return describeResult(coup) === describeResult(result) ? { ...next, cards: state } : null;
}
