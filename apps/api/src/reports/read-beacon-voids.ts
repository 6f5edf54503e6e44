import { DECK, type ShoeSettings } from '#baccarat';
import { clientSeedOf } from '#beacon';
import type { Beacons, RoundBeacon } from '#casino';
import { dealRound, startShoe } from '#fair-shoe';
import { nodeHashes } from '#fair-shoe/node-hashes';
import type { Query } from '../database/query.js';
import type { BeaconVoid } from './voids.dto.js';

const BEACON_VOIDS = `
  SELECT round.id, beacon, key, commitment, decks, reshuffle, "cutCard", burn,
    (SELECT coalesce(string_agg(cards, ' '), '') FROM round earlier
      WHERE earlier."shoeId" = shoe.id AND earlier.number < round.number AND reshuffle = 'cut-card') AS "cardsDealt"
  FROM round JOIN shoe ON shoe.id = "shoeId" WHERE round.id = ANY($1) AND beacon ->> 'round' IS NOT NULL`;

interface VoidRow extends ShoeSettings {
  id: string;
  beacon: RoundBeacon;
  /** The round's key, or null if the shoe was abandoned. */
  key: string | null;
  commitment: string;
  cardsDealt: string;
}

function toBeaconVoid(row: VoidRow, beacons?: Beacons): BeaconVoid {
  const { beacon, key, commitment, cardsDealt } = row;
  const signature = beacon.signature ?? beacons?.signatureOf(beacon) ?? null;
  if (!signature || !key) return { beacon: { ...beacon, signature }, wouldHaveCome: null };
  const start = startShoe(nodeHashes, row, commitment).state;
  const unseen = DECK.map(
    (card, place) => Number(start.unseen[place]) - (cardsDealt.split(card).length - 1),
  ).join('');
  const { coup } = dealRound(nodeHashes, row, { ...start, unseen }, key, clientSeedOf(nodeHashes, signature));
  return { beacon: { ...beacon, signature }, wouldHaveCome: coup };
}

/** Returns, by round id, the cards that each void beacon round would have dealt. */
export async function readBeaconVoids(
  query: Query,
  roundIds: string[],
  beacons?: Beacons,
): Promise<Map<string | null, BeaconVoid>> {
  const rows = await query<VoidRow>(BEACON_VOIDS, [roundIds]);
  return new Map(rows.map((row) => [row.id, toBeaconVoid(row, beacons)]));
}
