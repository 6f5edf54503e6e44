import type { LogKey } from '#api/audit/log-key';
import { canonicalJson, expectEachKeyOnce, fromBase64, parsed, toBase64, type VerifierKey } from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import { textDecoderFor } from '#io/text-decoder';
import { checkManifest } from './manifest-check.js';
import { type Manifest, MANIFEST_PATH } from './manifest.js';
import { DamagedFile } from './part-files.js';
import type { ArchiveStore } from './store/archive-store.js';

/** The same key signs checkpoints. None starts like this, because an origin has no space. */
const SIGNED_PREFIX = 'baccarat-archive manifest\n';

type UnsignedManifest = Omit<Manifest, 'signature'>;

function signedBytesOf(manifest: UnsignedManifest): Buffer {
  const covered = Object.entries(manifest).filter(([name]) => name !== 'signature');
  return Buffer.from(SIGNED_PREFIX + canonicalJson(Object.fromEntries(covered)));
}

/** Writes each field on a line of its own, and each item of a list too. */
function formatManifest(manifest: Manifest): string {
  const format = (value: unknown): string =>
    Array.isArray(value) && value.length > 0
      ? `[\n${value.map((item) => `    ${JSON.stringify(item)}`).join(',\n')}\n  ]`
      : JSON.stringify(value);
  const lines = Object.entries(manifest).map(
    ([name, value]) => `  ${JSON.stringify(name)}: ${format(value)}`,
  );
  return `{\n${lines.join(',\n')}\n}\n`;
}

/** Returns undefined if the archive has no manifest. It checks the form and the chain of parts, but not the signature. */
export async function readManifest(
  store: ArchiveStore,
): Promise<{ manifest: Manifest; bytes: Buffer } | undefined> {
  const bytes = await store.read(MANIFEST_PATH);
  if (!bytes) return undefined;
  const json = textDecoderFor(bytes, { fatal: false }).decode(bytes);
  const value = parsed(json);
  if (value === undefined) throw new DamagedFile(MANIFEST_PATH, 'is not JSON. It was cut off or damaged.');
  const manifest = checkManifest(value);
  expectEachKeyOnce(MANIFEST_PATH, json, value);
  return { manifest, bytes };
}

/**
 * Returns the bytes of manifest.json. While the master key is being changed, both keys sign. It throws rather than
 * return a file that `readManifest` would refuse.
 */
export function signManifest(unsigned: UnsignedManifest, key: LogKey): Buffer {
  const signature = key.signMessage(signedBytesOf(unsigned)).map(toBase64).join(' ');
  return Buffer.from(formatManifest(checkManifest({ ...unsigned, signature })));
}

/** A recovery gives the log a new origin and keeps its public key, so the origin must fit too. */
export function isManifestSignedBy(manifest: Manifest, { origin, publicKey }: VerifierKey): boolean {
  if (!manifest.checkpoint.startsWith(`${origin}\n`)) return false;
  const message = signedBytesOf(manifest);
  return manifest.signature.split(' ').some((encoded) => {
    const signature = fromBase64(encoded);
    return signature !== null && nodePrimitives.isSignedBy(publicKey, message, signature);
  });
}
