import { parseChain } from '#beacon';
import {
  type BaccaratClient,
  type Chain,
  checkBeacon,
  positionAfter,
  QUICKNET,
  type Round,
  type Schemas,
  type ShoePosition,
  startPosition,
  type Verification,
  verifyRound,
} from '#client';
import { earlierKey, LAST_ROUND } from '#fair-shoe';
import { portableHashes } from '#fair-shoe/portable-hashes';

/** The service supplies the parameters of a chain that the link names, and they must match the link's hash. */
async function chainsFor(
  client: BaccaratClient,
  { beacon }: Round,
  namedChain: string | null,
): Promise<Chain[]> {
  const hash = namedChain?.trim().toLowerCase();
  if (!hash || hash !== beacon?.chain || hash === QUICKNET.hash) return [QUICKNET];
  return [parseChain(portableHashes, await client.get('/v1/beacon/chain'), hash)];
}

/**
 * Returns the shoe as it was just before the round. If the way from the commitment does not verify, the position stays
 * behind, and then the round fails as not the shoe's next.
 */
function positionBefore({ round, shoe, earlierDeals }: Schemas['LinkedRound']): ShoePosition {
  const start = startPosition(shoe);
  if (shoe.reshuffle !== 'every-round') {
    return earlierDeals.reduce(
      (before, deal) => positionAfter(before, { ...deal, shoeId: shoe.id }) ?? before,
      start,
    );
  }
  // The shoe is full for every round, so only the chain of keys leads back to the commitment.
  const [rounds, key] = [round.number - 1, round.proof?.previousKey ?? ''];
  if (rounds < 0 || rounds >= LAST_ROUND || !/^[0-9a-f]{64}$/.test(key)) return start;
  let hashed = key;
  for (let count = 0; count < rounds; count++) hashed = earlierKey(portableHashes, hashed);
  return hashed === shoe.commitment ? { ...start, rounds, key } : start;
}

/** Checks the round against its shoe's commitment. An open round gives null. */
export async function checkRound(
  client: BaccaratClient,
  linked: Schemas['LinkedRound'],
  namedChain: string | null,
): Promise<Verification | null> {
  const { round, bets, rules } = linked;
  if (round.status === 'open') return null;
  const beacon = await checkBeacon(round, await chainsFor(client, round, namedChain));
  return verifyRound({ position: positionBefore(linked), round, rules, bets, beacon });
}
