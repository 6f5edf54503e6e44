import type { Problem, RefusalCode } from './schemas.js';

/** The service said no, and nothing changed. */
export class Refused<Code extends RefusalCode = RefusalCode> extends Error {
  override readonly name = 'Refused';
  readonly code: Code;
  readonly status: number;
  readonly errors: NonNullable<Problem['errors']>;
  /** The words of the casino's wallet, meant for the bettor. Show them as text. */
  readonly walletMessage: string | null;

  constructor(
    problem: Problem & { code: Code },
    readonly retryAfterSeconds: number | null = null,
  ) {
    super(problem.detail);
    this.code = problem.code;
    this.status = problem.status;
    this.errors = problem.errors ?? [];
    this.walletMessage = problem.walletMessage ?? null;
  }
}

/** A change may or may not have been made. Sending it again with the same key settles which. */
export class OutcomeUnknown extends Error {
  override readonly name = 'OutcomeUnknown';

  /** The key is null for PATCH and DELETE, which take none. */
  constructor(
    readonly idempotencyKey: string | null,
    cause: unknown,
  ) {
    const advice = idempotencyKey
      ? `Send it again with the idempotency key ${idempotencyKey}.`
      : 'Read the resource to find out.';
    super(`The request may or may not have taken effect. ${advice}`, { cause });
  }
}

/** No answer came, or one that is not the service's. Nothing changed. */
export class Unreachable extends Error {
  override readonly name = 'Unreachable';
}

/** With no codes, any refusal matches. */
export function isRefused<Code extends RefusalCode>(
  error: unknown,
  ...codes: Code[]
): error is Refused<Code> {
  return error instanceof Refused && (codes.length === 0 || codes.includes(error.code as Code));
}
