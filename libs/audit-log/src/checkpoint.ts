// A checkpoint follows c2sp.org/tlog-checkpoint, and is wrapped in a c2sp.org/signed-note.
import { type Hashes, toHex } from '#fair-shoe';
import { fromBase64, toBase64 } from './base64.js';
import { CannotCheck, quoted, throwViolation } from './errors.js';
import type { Primitives, Signer } from './primitives.js';
import type { TreeHead } from './proofs.js';

export interface Checkpoint extends TreeHead {
  origin: string;
}

export interface VerifierKey {
  origin: string;
  id: string;
  publicKey: Uint8Array;
}

const ED25519 = 1;
const KEY_ID_BYTES = 4;
const SIGNATURE_BYTES = 64;
const NOTE = /^(([^\n]+)\n(0|[1-9]\d{0,14})\n([A-Za-z0-9+/]{43}=)\n(?:[^\n]+\n)*)\n((?:[^\n]+\n)+)$/;

const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

function keyIdOf({ sha256 }: Hashes, origin: string, publicKey: Uint8Array): Uint8Array {
  return sha256(Uint8Array.of(...utf8(`${origin}\n`), ED25519, ...publicKey)).subarray(0, KEY_ID_BYTES);
}

export function formatVerifierKey(hashes: Hashes, origin: string, publicKey: Uint8Array): string {
  const id = toHex(keyIdOf(hashes, origin, publicKey));
  return `${origin}+${id}+${toBase64(Uint8Array.of(ED25519, ...publicKey))}`;
}

export function parseVerifierKey(hashes: Hashes, text: string): VerifierKey {
  const [, origin, id, encoded] = /^([^\s+]+)\+([0-9a-f]{8})\+(\S{44})$/i.exec(text.trim()) ?? [];
  const bytes = fromBase64(encoded ?? '');
  if (!origin || !id || bytes?.length !== 33 || bytes[0] !== ED25519) {
    throw new CannotCheck('That is not a verifier key. One reads ORIGIN+ID+KEY, as in GET /v1/audit/key.');
  }
  const key = { origin, id: id.toLowerCase(), publicKey: bytes.subarray(1) };
  if (key.id !== toHex(keyIdOf(hashes, origin, key.publicKey))) {
    throw new CannotCheck('The verifier key does not fit its own id, so it was not copied exactly.');
  }
  return key;
}

/** Signs a checkpoint with each signer. During a master key rotation, both the old and the new key sign. */
export function signCheckpoint(
  hashes: Hashes,
  signers: Signer | Signer[],
  { origin, size, root }: Checkpoint,
): string {
  const body = `${origin}\n${size}\n${toBase64(root)}\n`;
  const lines = [signers].flat().map((signer) => {
    const signature = Uint8Array.of(...keyIdOf(hashes, origin, signer.publicKey), ...signer.sign(utf8(body)));
    return `— ${origin} ${toBase64(signature)}\n`;
  });
  return `${body}\n${lines.join('')}`;
}

/** Restores the line endings and whitespace that saving a note to a file may have changed. */
const normalizeNote = (note: string): string => `${note.trim().replace(/[ \t]*(\r\n?|\n)/g, '\n')}\n`;

export const looksLikeCheckpoint = (note: string): boolean => NOTE.test(normalizeNote(note));

/** Verifies that `key` or one of `olderKeys` signed the note, and returns its content. Errors call the note `name`. */
export function openCheckpoint(
  primitives: Primitives,
  key: VerifierKey,
  note: string,
  name = 'The checkpoint',
  olderKeys: readonly VerifierKey[] = [],
): Checkpoint {
  const [, body, origin, size, root, signatures] = NOTE.exec(normalizeNote(note)) ?? [];
  if (!body || !origin || !root || !signatures) throwViolation(`${name} is not a signed checkpoint.`);
  if (origin !== key.origin) {
    throwViolation(
      `${name} is of the log ${quoted(origin)}, but the key is of ${quoted(key.origin)}. ` +
        'Either these are two installations, or the operator recovered from a loss of data, which gives ' +
        'the log a new origin and verifier key. A recovery record in the log then names both origins.',
    );
  }

  const isValidSignature = (line: string): boolean => {
    // The leading dash is ignored: it is not signed, and Windows PowerShell garbles it in redirected output.
    const [signer, encoded] = line.split(' ').slice(-2);
    const bytes = signer === origin ? fromBase64(encoded ?? '') : null;
    if (bytes?.length !== KEY_ID_BYTES + SIGNATURE_BYTES) return false;
    const id = toHex(bytes.subarray(0, KEY_ID_BYTES));
    return [key, ...olderKeys].some(
      (each) =>
        each.id === id && primitives.isSignedBy(each.publicKey, utf8(body), bytes.subarray(KEY_ID_BYTES)),
    );
  };
  if (!signatures.split('\n').some(isValidSignature))
    throwViolation(`${name} has no valid signature by this key.`);
  return { origin, size: Number(size), root: fromBase64(root) as Uint8Array };
}
