import { parseChain } from '#beacon';
import {
  type BaccaratClient,
  type Chain,
  checkBeacon,
  positionAfter,
  QUICKNET,
  type Round,
  type Schemas,
  startPosition,
  type Verification,
  verifyRound,
} from '#client';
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

/** Deals the shoe again from its commitment up to this round, and checks the round. An open round gives null. */
export async function checkRound(
  client: BaccaratClient,
  { round, bets, rules, shoe, earlierDeals }: Schemas['LinkedRound'],
  namedChain: string | null,
): Promise<Verification | null> {
  if (round.status === 'open') return null;
  // A deal that does not verify leaves the position behind, and then the round fails as not the shoe's next.
  const position = earlierDeals.reduce(
    (before, deal) => positionAfter(before, { ...deal, shoeId: shoe.id }) ?? before,
    startPosition(shoe),
  );
  const beacon = await checkBeacon(round, await chainsFor(client, round, namedChain));
  return verifyRound({ position, round, rules, bets, beacon });
}
