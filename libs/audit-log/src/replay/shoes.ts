import { cardsInDealOrder, type Coup, shoeSettingsOf, type ShoeSettings } from '#baccarat';
import {
  dealRound,
  earlierKey,
  type Hashes,
  isLastRound,
  LAST_ROUND,
  type ShoeState,
  startShoe,
} from '#fair-shoe';
import { expectSame, violated } from '../faults.js';
import type { LoggedFact as Fact } from '#casino';
import { missing, type Standing } from './standing.js';

export interface LiveShoe extends ShoeSettings {
  id: string;
  tableId: string;
  accountId: string | null;
  startedAt: string;
  commitment: string;
  burnCard: string | null;
  state: ShoeState;
  /** The latest round known to have finished, and its key. */
  rounds: number;
  key: string;
  /** Rounds before the range may be left out when each is dealt from full decks. */
  mayHaveUnseenRounds: boolean;
  isPlayedInRange: boolean;
  isPlayedOut: boolean;
}

interface InShoe {
  shoeId: string;
  tableId: string;
  accountId?: string | null;
}

export class Shoes {
  readonly live = new Map<string, LiveShoe>();
  /** Finished shoes are forgotten, so without this a file could bring one back as context. */
  private readonly broughtAsContext = new Set<string>();

  constructor(private readonly hashes: Hashes) {}

  start(fact: Fact<'shoe-started'>, standing: Standing): void {
    const { shoeId: id, tableId, accountId, commitment, at } = fact;
    if (this.live.has(id) || this.broughtAsContext.has(id)) violated(`Shoe ${id} was started already.`);
    if (standing === 'context') this.broughtAsContext.add(id);

    const { state, burnCard } = startShoe(this.hashes, fact, commitment);
    expectSame(`The burn card of shoe ${id}`, fact.burnCard, burnCard);
    this.live.set(id, {
      id,
      tableId,
      accountId,
      startedAt: at,
      commitment,
      burnCard,
      state,
      rounds: 0,
      key: commitment,
      mayHaveUnseenRounds: standing === 'context' && fact.reshuffle === 'every-round',
      isPlayedInRange: false,
      isPlayedOut: false,
      ...shoeSettingsOf(fact),
    });
  }

  /** The shoe, if it is this round's turn in it. */
  turnOf(round: InShoe & { number: number }, standing: Standing): LiveShoe {
    const shoe = this.get(round);
    if (shoe.isPlayedOut) violated(`Shoe ${shoe.id} had its last round in round ${shoe.rounds}.`);
    if (standing === 'context' && shoe.isPlayedInRange)
      violated(`Shoe ${shoe.id} has its rounds out of order.`);
    this.expectRounds(shoe, round.number - 1);
    return shoe;
  }

  /** Deals the round again. A void round gives null. */
  play(fact: Fact<'round-finished' | 'solo-round'>, standing: Standing): Coup | null {
    const isSolo = fact.type === 'solo-round';
    const { shoeId, tableId, number, key } = fact;
    const shoe = this.turnOf(
      { shoeId, tableId, number, accountId: isSolo ? fact.accountId : null },
      standing,
    );
    this.expectKey(shoe, `The key of round ${number}`, key, number);

    const isVoid = !isSolo && fact.voidCause !== null;
    const dealt = isVoid
      ? null
      : dealRound(this.hashes, shoe, shoe.state, key, isSolo ? fact.clientSeed : '');
    const cards = dealt && cardsInDealOrder(dealt.coup).join(' ');
    expectSame('The deal', fact.cards?.join(' ') ?? null, cards);
    expectSame('The winner', fact.winner, dealt?.coup.winner ?? null);

    shoe.isPlayedOut = isLastRound(shoe, shoe.state, number);
    shoe.state = dealt?.state ?? shoe.state;
    shoe.rounds = number;
    shoe.key = key;
    if (standing === 'range') [shoe.isPlayedInRange, shoe.mayHaveUnseenRounds] = [true, false];
    return dealt?.coup ?? null;
  }

  finish(fact: Fact<'shoe-finished'>): void {
    const shoe = this.get(fact);
    this.expectRounds(shoe, fact.rounds);
    this.expectKey(shoe, 'The seed', fact.seed, LAST_ROUND);
    if (fact.cause === 'played-out' && !shoe.isPlayedOut && fact.rounds !== LAST_ROUND) {
      violated(`Shoe ${shoe.id} is logged as played out, but round ${fact.rounds} was not its last.`);
    }
    this.live.delete(shoe.id);
  }

  private get({ shoeId, tableId, accountId = null }: InShoe): LiveShoe {
    const shoe = this.live.get(shoeId) ?? missing(`shoe ${shoeId} as started and not finished`);
    expectSame("The shoe's table", tableId, shoe.tableId);
    expectSame("The shoe's account", accountId, shoe.accountId);
    return shoe;
  }

  private expectRounds(shoe: LiveShoe, rounds: number): void {
    if (rounds < shoe.rounds) violated(`Shoe ${shoe.id} has played ${shoe.rounds} rounds, not ${rounds}.`);
    if (rounds > shoe.rounds && !shoe.mayHaveUnseenRounds)
      missing(`round ${shoe.rounds + 1} of shoe ${shoe.id}`);
  }

  /** Hashes back only as far as the latest key that is known to be good. */
  private expectKey(shoe: LiveShoe, name: string, key: string, number: number): void {
    if (earlierKey(this.hashes, key, number - shoe.rounds) === shoe.key) return;
    violated(`${name} does not hash to key ${shoe.rounds} of shoe ${shoe.id}, which is ${shoe.key}.`);
  }
}
