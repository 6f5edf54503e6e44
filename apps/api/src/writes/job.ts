import type { Actor, Command, State } from '#casino';
import type { Prisma } from '#prisma/client';
import type { ReportedBalance } from '../database/reported-balances.js';
import type { CommandResult } from './command-result.js';

/** The stored request that has the same idempotency key. */
export interface EarlierRequest {
  response: unknown;
  hasFingerprint(values: unknown[]): boolean;
}

/** How a command's result becomes a response, and how a repeat of the request gets the same one. */
export interface ResponsePlan<Response> {
  /**
   * The values that identify the request. Under one idempotency key, a repeat has the same values and a different
   * request does not. Their hash is stored, so their form must never change. Only a POST needs them.
   */
  fingerprint?: unknown[];
  /** Recognises a repeat of a request for which an earlier release stored another fingerprint. */
  repeatsOlderRequest?(earlier: EarlierRequest, state: State): boolean;
  toResponse(result: CommandResult): Response;
  /** Returns what to store for a repeat, if that is not the whole response. Null marks the request as in progress. */
  toStoredResponse?(response: Response): unknown;
  /** Undoes `toStoredResponse`, and adds the fields that an earlier release did not store. */
  fromStoredResponse?(stored: unknown): Response | Promise<Response>;
  /** Set when an earlier command of the same request has marked it as in progress. */
  continuesRequest?: true;
  /** Returns the id of an unfinished `request` row to delete, so that its idempotency key can be used again. */
  abandonedRequestId?(result: CommandResult): string | null;
  /** An UPDATE of rows that are too many to load. It runs last in the command's commit, and skips the rows that the commit wrote. */
  bulkUpdate?: Prisma.Sql;
  /** A balance that a casino's wallet reported, to be stored in the command's commit. */
  reportedBalance?: ReportedBalance;
}

/** A command on its way to a commit. */
export interface Job {
  command: Command;
  actor: Actor;
  /** Null unless the request has an idempotency key. */
  requestId: string | null;
  plan: ResponsePlan<unknown>;
  /** Recovery commands run only while a restored database awaits recovery. No other command runs then. */
  isRecovery: boolean;
}

export type FinalOutcome = { response: unknown } | { storedResponse: unknown } | { error: unknown };

/** A job is `locked-out` when another transaction holds its rows. It is then tried again. */
export type Outcome = FinalOutcome | 'locked-out';
