// Each type of fact has one function that makes it. That function is named for the fact and holds all of its guards.
// Commands combine these functions. The verifier calls the same ones on each record, so it refuses whatever the
// service would refuse.
import type { Chain } from '#beacon';
import type { Hashes } from '#fair-shoe';
import type { Fact, FactType } from './facts.js';
import type { RoundBeacon } from './records.js';
import type { Refusal } from './refusals.js';
import type { ShoeRow } from './rows.js';
import type { State } from './state.js';

export type Actor =
  | { role: 'bettor'; accountId: string; tokenEpoch: number; sessionId?: string }
  | { role: 'key'; name: string; brandId?: string }
  | { role: 'service' };

/** Returns the actor as records name it. */
export const nameOf = (actor: Actor): string | null => (actor.role === 'key' ? actor.name : null);

export interface Seeds {
  create(shoeId: string): Pick<ShoeRow, 'commitment' | 'sealedSeed'>;
  keyOf(shoe: ShoeRow, number: number): string;
  isDamaged(shoe: ShoeRow): boolean;
}

/** What is known of the public randomness. All of it has been checked against the chain's key. */
export interface Beacons {
  /** Returns the chain for new rounds, and when its newest beacon was due. Undefined while no relay answers. */
  current(): { chain: Chain; newestAtMs: number } | undefined;
  /** Whether anybody may know this beacon by now. */
  isOut(beacon: RoundBeacon): boolean;
  signatureOf(beacon: RoundBeacon): string | undefined;
}

/** All that a decision takes from outside. A verifier takes it from the record. */
export interface World {
  now: string;
  newId(of: 'session' | 'shoe' | 'round' | 'bet' | 'ledger-entry' | 'unlogged'): string;
  seeds: Seeds;
  hashes: Hashes;
  /** Absent when no relay is set. */
  beacons?: Beacons;
}

/** What is locked and loaded for a command. A shoe or round brings its table and rules. */
export type Needs = {
  transactionId?: string;
  sessionId?: string;
  brandId?: string;
  currencies?: string[];
} &
  /** Currencies, brands and keys share one lock. */
  (
    | { of: 'registry'; keyName?: string }
    /** With `externalId` it also reads the accounts that have that. */
    | { of: 'account'; accountId: string; externalId?: string }
    /** It brings the sessions that are active or hold a wallet token, and whether a wallet call is pending. */
    | { of: 'sessions'; accountId: string }
    /** The table is only read, so that solo play shares no row. It brings the account's active shoe there. */
    | { of: 'seat'; accountId: string; tableId: string }
    /** A solo shoe is guarded by its owner's lock. */
    | { of: 'solo-shoe'; accountId: string; shoeId: string }
    /** The round is locked while it is open, and brings the account's bets. */
    | { of: 'bets'; accountId: string; roundId: string }
    /** The table is locked, and brings its shoe and its open round. */
    | { of: 'table'; tableId: string; shoeId?: string }
    /** The same, with that round's bets and their accounts. */
    | { of: 'deal'; tableId: string; shoeId?: string; roundId?: string }
  );

export type Made<Type extends FactType> = Fact<Type> | Refusal;

/** The state shows each fact before the next is asked for. A refusal ends the decision, and undoes all of it. */
export type Decision = Iterable<Fact | Refusal, void, undefined>;

export interface Command {
  needs: Needs;
  /** Changes nothing itself, and may run more than once. */
  decide(state: State, world: World, actor: Actor): Decision;
}
