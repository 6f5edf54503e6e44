// The protocol has no answer for an unknown account. So a secret is judged by comparing the wallet's reply to it with
// the reply to the same call under a wrong signature.
import type { SecretCheck, WalletCheck } from './wallet-check.dto.js';
import {
  type BalanceCall,
  fieldsOf,
  isRejection,
  readReply,
  refusalIn,
  type WalletReply,
} from './wallet-protocol.js';
import { isSignatureRejected, summariseReply } from './wallet-replies.js';

/** A timeout and a rate limit say nothing about a signature. */
const TRY_LATER_STATUSES: (number | null)[] = [408, 429];

const isTurnedAway = (reply: WalletReply): boolean =>
  isRejection(reply) && !TRY_LATER_STATUSES.includes(reply.status);

/** `replies` has the reply to each stored secret, in order. `wrong` is the reply to a secret that the wallet cannot have. */
export function judgeSecrets(
  call: BalanceCall,
  replies: WalletReply[],
  wrong: WalletReply,
): Pick<WalletCheck, 'verifiesSignatures' | 'secrets'> {
  const hasBalance = (reply: WalletReply): boolean => readReply(call, reply).outcome === 'confirmed';
  const isLikeWrong = (reply: WalletReply): boolean => summariseReply(reply) === summariseReply(wrong);
  const isAccepted = (reply: WalletReply): boolean =>
    isTurnedAway(wrong) &&
    !isLikeWrong(reply) &&
    !isSignatureRejected(reply) &&
    (hasBalance(reply) || isTurnedAway(reply) || refusalIn(fieldsOf(reply)) !== undefined);
  const acceptsAny = replies.some(isAccepted);

  function judge(reply: WalletReply): [SecretCheck['result'], string] {
    const [got, wrongGot] = [summariseReply(reply), summariseReply(wrong)];
    if (isAccepted(reply)) {
      const detail = hasBalance(reply)
        ? 'The wallet gave the balance, and rejected a wrong signature.'
        : `The signature passed, but the wallet gave no balance (${got}). It may not know the account. A wrong signature got ${wrongGot}.`;
      return ['accepted', detail];
    }
    if (isSignatureRejected(reply) || (acceptsAny && isLikeWrong(reply)))
      return ['rejected', `The wallet rejected the signature (${got}).`];
    if (hasBalance(reply)) {
      const detail = hasBalance(wrong)
        ? 'The wallet verifies no signature: it also gave the balance to a call with a wrong one. Anybody who can reach it may be able to move money.'
        : `The wallet gave the balance, but did not answer a wrong signature with 401 (${wrongGot}).`;
      return ['unverified', detail];
    }
    const detail =
      isTurnedAway(reply) && isLikeWrong(reply)
        ? `This secret and a wrong one both got ${got}. Check the walletUrl, or name an account that the wallet knows.`
        : `The wallet gave no clear answer (${got}).`;
    return ['unclear', detail];
  }

  const isShown = acceptsAny || isSignatureRejected(wrong);
  return {
    verifiesSignatures: hasBalance(wrong) ? false : isShown || null,
    secrets: replies.map((reply, index) => {
      const [result, detail] = judge(reply);
      return { position: index + 1, result, httpStatus: reply.status, detail };
    }),
  };
}
