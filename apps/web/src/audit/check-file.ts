import { fromBase64, type Summary } from '#audit-log';
import { verifyText } from '#audit-log/verify/portable-verify';
import { toHex } from '#fair-shoe';

export interface FileCheckResult {
  summary: Summary;
  /** True if no signature has the given key's id. That suggests a wrong key rather than a forgery. */
  isSignedByOtherKey: boolean;
}

function headerOf(text: string): { checkpoint?: unknown } {
  try {
    return { ...(JSON.parse(text.trimStart().split('\n', 1)[0] ?? '') as object) };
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

export async function checkFile(file: File, verifierKey: string, since?: string): Promise<FileCheckResult> {
  const text = await file.text();
  const summary = await verifyText(text, { verifierKey, since });
  const { checkpoint } = headerOf(text);
  const ids = typeof checkpoint === 'string' ? keyIdsIn(checkpoint) : [];
  const id = verifierKey.split('+')[1]?.toLowerCase() ?? '';
  return { summary, isSignedByOtherKey: !summary.ok && ids.length > 0 && !ids.includes(id) };
}
