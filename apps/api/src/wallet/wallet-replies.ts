import { fieldsOf, refusalIn, type WalletReply } from './wallet-protocol.js';

/** The protocol's answer to a wrong signature is 401. With a refusal code, a 401 is about the bettor instead. */
export const isSignatureRejected = (reply: WalletReply): boolean =>
  reply.status === 401 && refusalIn(fieldsOf(reply)) === undefined;

/** Gives the status and any refusal code. It never quotes the body, which may echo a token, a password or a secret. */
export function summariseReply(reply: WalletReply): string {
  if (reply.status === null) return reply.failure;
  const code = refusalIn(fieldsOf(reply));
  return code ? `HTTP ${reply.status} ${code}` : `HTTP ${reply.status}`;
}
