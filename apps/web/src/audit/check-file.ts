import {
  CannotCheck,
  fromBase64,
  looksLikeCheckpoint,
  MissingConsistencyProof,
  parseVerifierKey,
  type Summary,
  type TrustAnchors,
} from '#audit-log';
import { portablePrimitives } from '#audit-log/portable-primitives';
import { verifyText } from '#audit-log/verify/portable-verify';
import { isRefused } from '#client';
import { toHex } from '#fair-shoe';
import type { SignedIn } from './view.js';

export interface FileCheckResult {
  summary: Summary;
  /** True if no signature has the given key's id. That suggests a wrong key rather than a forgery. */
  isSignedByOtherKey: boolean;
  /** Set if the file has no proof for the kept checkpoint. Unless one was fetched, the summary ignores that checkpoint. */
  missingProof?: 'fetched' | 'needs-key' | 'other-log';
}

function headerOf(text: string): { checkpoint?: unknown } {
  try {
    return { ...(JSON.parse(text.split('\n', 1)[0] ?? '') as object) };
  } catch {
    return {};
  }
}

/** A signature line ends in base64, whose first four bytes are the id of its key. */
function keyIdsIn(checkpoint: string): string[] {
  const signatures = checkpoint.split('\n\n')[1]?.trim().split('\n') ?? [];
  return signatures.flatMap((line) => {
    const bytes = fromBase64(line.split(' ').at(-1) ?? '');
    return bytes ? [toHex(bytes.subarray(0, 4))] : [];
  });
}

async function checkText(text: string, trust: TrustAnchors): Promise<FileCheckResult> {
  const summary = await verifyText(text, trust);
  const { checkpoint } = headerOf(text);
  const ids = typeof checkpoint === 'string' ? keyIdsIn(checkpoint) : [];
  const id = trust.verifierKey.split('+')[1]?.toLowerCase() ?? '';
  return { summary, isSignedByOtherKey: !summary.ok && ids.length > 0 && !ids.includes(id) };
}

/** Checks the file with a proof from the service in its header. A false proof cannot pass, so the service is not trusted. */
async function checkWithProof(
  text: string,
  trust: TrustAnchors,
  { client }: SignedIn,
  { oldSize, newSize }: MissingConsistencyProof,
): Promise<FileCheckResult> {
  const { hashes } = await client.get('/v1/audit/proofs/consistency', { query: { oldSize, newSize } });
  const header = JSON.stringify({ ...headerOf(text), consistency: { oldSize, hashes } });
  return checkText(header + text.slice(text.indexOf('\n')), trust);
}

/** Returns each record with its index, and without its proof, which changes as the log grows. */
function recordsIn(text: string): string[] {
  const lines = text.split('\n').filter((line) => line.trim());
  return lines.slice(1).map((line) => {
    const { index, record } = JSON.parse(line) as Record<string, unknown>;
    return JSON.stringify([index, record]);
  });
}

/** A brand's key may not ask for proofs, but it may fetch the same receipt with one. That must hold the same records. */
async function checkFreshReceipt(
  text: string,
  trust: TrustAnchors,
  { client }: SignedIn,
  { roundId, accountId, sinceSize }: { roundId: string; accountId: string | null; sinceSize: number },
): Promise<FileCheckResult> {
  const query = { accountId: accountId ?? undefined, sinceSize };
  const response = await client.download('/v1/rounds/{id}/receipt', { path: { id: roundId }, query });
  const fresh = await response.text();
  const result = await checkText(fresh, trust);
  if (!result.summary.ok || String(recordsIn(fresh)) === String(recordsIn(text))) return result;
  const message = 'The service now signs other records for this round than those in the file.';
  return {
    ...result,
    summary: { ...result.summary, ok: false, isSigned: false, failures: [{ index: null, roundId, message }] },
  };
}

/** The verifier's own messages about these two inputs name routes of the API. */
function checkInputs({ verifierKey, since }: TrustAnchors): void {
  try {
    parseVerifierKey(portablePrimitives, verifierKey);
  } catch {
    throw new CannotCheck(
      'That is not a whole verifier key. Copy it exactly: it has three parts, joined by plus signs.',
    );
  }
  if (since !== undefined && !looksLikeCheckpoint(since))
    throw new CannotCheck(
      'The kept checkpoint is not complete. Paste all of its lines, down to the signature.',
    );
}

/** Makes a request only if the file has no proof for the kept checkpoint, and a key is at hand. */
export async function checkFile(
  file: File,
  trust: TrustAnchors,
  signedIn: SignedIn | null,
): Promise<FileCheckResult> {
  checkInputs(trust);
  const text = (await file.text()).trimStart();
  const gap = await checkText(text, trust).catch((error: unknown) => {
    if (error instanceof MissingConsistencyProof) return error;
    throw error;
  });
  if (!(gap instanceof MissingConsistencyProof)) return gap;

  const alone = await checkText(text, { ...trust, since: undefined });
  if (!alone.summary.ok) return alone;
  const { receipt } = alone.summary;
  const mayFetchProofs = signedIn?.me.scopes?.includes('audit') === true;
  if (!signedIn || (!mayFetchProofs && !receipt)) return { ...alone, missingProof: 'needs-key' };
  // A proof from another log would fail, and an honest file would look rewritten.
  const { origin } = await signedIn.client.get('/v1/audit/key');
  if (origin !== alone.summary.origin) return { ...alone, missingProof: 'other-log' };

  try {
    const result = await (receipt && !mayFetchProofs
      ? checkFreshReceipt(text, trust, signedIn, { ...receipt, sinceSize: gap.oldSize })
      : checkWithProof(text, trust, signedIn, gap));
    return { ...result, missingProof: 'fetched' };
  } catch (error) {
    if (!isRefused(error, 'invalid-request', 'not-found')) throw error;
    if (!mayFetchProofs && !error.errors.some(({ field }) => field === 'sinceSize'))
      return { ...alone, missingProof: 'needs-key' };
    throw new CannotCheck(
      "The service's log is shorter than the one that this file was signed from. Records may have been removed, so ask the house.",
    );
  }
}
