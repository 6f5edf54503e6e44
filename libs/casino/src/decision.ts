// Each type of fact has one function that makes it. That function is named for the fact and holds all of its guards.
// Commands combine these functions. The verifier calls the same ones on each record, so it refuses whatever the
// service would refuse.
import type { Chain } from '#beacon';
import type { Hashes } from '#fair-shoe';
import type { Fact, FactType } from './facts.js';
import type { RoundBeacon } from './records.js';
import type { Refusal } from './refusals.js';
import type { ShoeRow } from './rows.js';
import type { State, TransferSearch } from './state.js';

export type Actor =
  | { role: 'bettor'; accountId: string; tokenEpoch: number; sessionId?: string; recoveryId?: string }
  | { role: 'key'; name: string; brandId?: string }
  | { role: 'service' };

/** Returns the API key's name for a record's `by`, or null for a bettor or the service. */
export const keyNameOfActor = (actor: Actor): string | null => (actor.role === 'key' ? actor.name : null);

export interface ShoeSeeds {
  create(shoeId: string): Pick<ShoeRow, 'commitment' | 'sealedSeed'>;
  keyOf(shoe: ShoeRow, number: number): string;
  isDamaged(shoe: ShoeRow): boolean;
}

/** What the service knows of the beacon. Every value has been checked against the chain's public key. */
export interface Beacons {
  /** Returns the chain for new rounds and when its newest beacon was due, or undefined while no relay answers. */
  current(): { chain: Chain; newestAtMs: number } | undefined;
  /** Whether anybody may know this beacon by now. */
  isOut(beacon: RoundBeacon): boolean;
  signatureOf(beacon: RoundBeacon): string | undefined;
}

/**
 * Everything that a decision needs besides the rows: time, ids and randomness. The verifier takes these from the
 * record.
 */
export interface DecisionContext {
  now: string;
  /** Names the present run of the database server. It is null in the verifier, because the log does not hold it. */
  serverRun: string | null;
  newId(of: 'session' | 'shoe' | 'round' | 'bet' | 'ledger-entry' | 'unlogged'): string;
  seeds: ShoeSeeds;
  hashes: Hashes;
  /** This is absent when no relay is configured. */
  beacons?: Beacons;
}

/**
 * The rows that are locked and loaded for a command. A shoe or a round is loaded with its table and rules. An account's
 * brand is loaded if it is suspended, and is never locked.
 */
export type RequiredRows = {
  transactionId?: string;
  sessionId?: string;
  brandId?: string;
  brandIds?: string[];
  currencies?: string[];
  /** The first transfer that this search finds is loaded. */
  transfer?: TransferSearch;
} &
  /** Currencies, brands and keys share one lock. */
  (
    | { of: 'registry'; keyName?: string }
    /**
     * The account is locked. If `externalId` is given, the accounts that have it are loaded too, and the person is locked
     * while the account does not exist. The table `tableId` is loaded, and not locked.
     */
    | { of: 'account'; accountId: string; externalId?: string; tableId?: string }
    /** The person is locked, and so are all the accounts that have this `externalId` and `brandId`. */
    | { of: 'person'; accountId: string; externalId: string }
    /**
     * The account is loaded with its active sessions, its bets in open rounds, and one of its pending wallet
     * transactions, if it has any.
     */
    | { of: 'sessions'; accountId: string }
    /**
     * The account is loaded with its active shoe at the table. The table is not locked, so solo bettors never wait
     * for each other. The shoe `shoeId` is loaded too.
     */
    | { of: 'seat'; accountId: string; tableId: string; shoeId?: string }
    /** A solo shoe is guarded by its owner's lock. */
    | { of: 'solo-shoe'; accountId: string; shoeId: string }
    /** The round is locked while it is open, and is loaded with the account's bets. */
    | { of: 'bets'; accountId: string; roundId: string }
    /** The table is locked, and is loaded with its shoe and its open round. */
    | { of: 'table'; tableId: string; shoeId?: string }
    /** This is like `table`, and also loads the open round's bets and their accounts. */
    | { of: 'deal'; tableId: string; shoeId?: string; roundId?: string }
  );

export type FactOrRefusal<Type extends FactType> = Fact<Type> | Refusal;

/**
 * Each fact is applied to the state before the next is made. A refusal ends the decision and undoes all of its
 * facts.
 */
export type Decision = Iterable<Fact | Refusal, void, undefined>;

export interface Command {
  needs: RequiredRows;
  /** This function must have no side effects, because it may run more than once. */
  decide(state: State, context: DecisionContext, actor: Actor): Decision;
}
