import type { IncomingMessage } from 'node:http';
import type { Webhook } from 'standardwebhooks';
import { CREDIT_REASONS, readFields, type WalletCall } from '#api/wallet/wallet-protocol';
import type { WalletHttpResponse } from './wallet-ledger.js';

const MAX_CALL_BYTES = 1024 * 1024;

type Test = (value: unknown) => boolean;

const isText: Test = (value) => typeof value === 'string' && value !== '';
const isAtLeast =
  (minimum: number): Test =>
  (value) =>
    Number.isSafeInteger(value) && (value as number) >= minimum;

const ifGiven =
  (test: Test): Test =>
  (value) =>
    value === undefined || test(value);
const isTextIfGiven = ifGiven(isText);

const isListOf =
  (fields: Record<string, Test>): Test =>
  (value) =>
    Array.isArray(value) &&
    value.every((item: Record<string, unknown> | null) =>
      Object.entries(fields).every(([name, test]) => test(item?.[name])),
    );

const BET = { type: isText, amount: isAtLeast(1) };

const ACCOUNT = {
  accountId: isText,
  currency: isText,
  brandId: isTextIfGiven,
  externalId: isTextIfGiven,
  sessionId: isTextIfGiven,
  walletToken: isTextIfGiven,
};
const MOVEMENT = { ...ACCOUNT, transactionId: isText, roundId: isText, amount: isAtLeast(1) };
// Release 0.2.0 sent no `bets`, no `reason` and no `tableId` in a rollback, and its calls are repeated as they were.
const FIELDS: Record<WalletCall['type'], Record<string, Test>> = {
  balance: ACCOUNT,
  debit: { ...MOVEMENT, tableId: isText, bets: ifGiven(isListOf(BET)) },
  credit: {
    ...MOVEMENT,
    amount: isAtLeast(0),
    tableId: isText,
    debitIds: (value) => Array.isArray(value) && value.every(isText),
    roundClosed: (value) => typeof value === 'boolean',
    reason: ifGiven((value) => CREDIT_REASONS.some((reason) => reason === value)),
    bets: ifGiven(isListOf({ ...BET, id: isText, debitId: isText, payout: isAtLeast(0) })),
  },
  rollback: { ...MOVEMENT, debitId: isText, tableId: isTextIfGiven },
};

/** Returns the signed, well-formed call in a request, or the response that rejects the request. */
export async function readCall(
  request: IncomingMessage,
  webhooks: Webhook[],
): Promise<WalletCall | WalletHttpResponse> {
  const body = await readBody(request);
  const type = request.url?.split('?')[0]?.slice(1) ?? '';
  if (request.method !== 'POST' || !Object.hasOwn(FIELDS, type))
    return reject(404, 'not-found', 'POST to /balance, /debit, /credit or /rollback.');
  if (!body) return reject(413, 'too-large', `A call has at most ${MAX_CALL_BYTES} bytes.`);

  const signatureErrors = webhooks.map((webhook) => signatureError(webhook, request, body));
  if (signatureErrors.every((each) => each !== null))
    return reject(401, 'invalid-signature', signatureErrors[0] ?? '');

  const fields = readFields(body.toString());
  // The path is not signed. Without this check, a captured debit could be replayed as a credit.
  if (fields.type !== type) return reject(400, 'invalid-call', `type must be "${type}", as in the path.`);
  for (const [name, isValid] of Object.entries(FIELDS[type as WalletCall['type']]))
    if (!isValid(fields[name])) return reject(400, 'invalid-call', `${name} is missing or invalid.`);
  const call = fields as unknown as WalletCall;
  const contradiction = contradictionIn(call);
  return contradiction ? reject(400, 'invalid-call', contradiction) : call;
}

function contradictionIn(call: WalletCall): string | undefined {
  if ((call.type !== 'debit' && call.type !== 'credit') || !call.bets) return undefined;
  const parts =
    call.type === 'debit' ? call.bets.map(({ amount }) => amount) : call.bets.map(({ payout }) => payout);
  if (parts.reduce((sum, part) => sum + part, 0) !== call.amount) return 'bets must add up to amount.';
  if (call.type === 'debit') return undefined;
  if (!call.bets.every(({ debitId }) => call.debitIds.includes(debitId)))
    return "Each bet's debitId must be in debitIds.";
  if (!call.reason || (call.reason === 'cancel') === call.roundClosed)
    return 'reason must be "settled" or "void" if roundClosed is true, and otherwise "cancel".';
  return undefined;
}

function signatureError(webhook: Webhook, { headers }: IncomingMessage, body: Buffer): string | null {
  try {
    webhook.verify(body, headers as Record<string, string>, { jsonParse: false });
    return null;
  } catch (error) {
    return (error as Error).message;
  }
}

function reject(status: number, code: string, message: string): WalletHttpResponse {
  return { status, body: { code, message } };
}

function readBody(request: IncomingMessage): Promise<Buffer | undefined> {
  return new Promise((resolve, fail) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('error', fail).on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_CALL_BYTES) chunks.push(chunk);
    });
    request.on('end', () => resolve(size <= MAX_CALL_BYTES ? Buffer.concat(chunks) : undefined));
  });
}
