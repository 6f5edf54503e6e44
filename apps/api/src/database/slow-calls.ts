/**
 * SQL that is true of a wallet call which finished more than an hour from when it was created. Calls are indexed by
 * `createdAt`, and only these few by `finishedAt` too. This is the exact condition of the index `wallet_transaction_slow`.
 */
export const IS_SLOW_CALL = `("finishedAt" - "createdAt" NOT BETWEEN interval '-1 hour' AND interval '1 hour')::integer = 1`;
