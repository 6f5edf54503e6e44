import { stat } from 'node:fs/promises';
import { type Summary, type TrustAnchors, verifyExport } from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import { hashThread } from '../hash-thread.js';
import { showProgress } from '../terminal/progress.js';
import { streamText } from '../terminal/read-text.js';

export async function verifyFile(path: string, trust: TrustAnchors): Promise<Summary> {
  // A pipe has no size to measure progress by, and reading reports a missing file better.
  const size = (await stat(path).catch(() => undefined))?.size;
  const progress = size ? showProgress('Verifying', size) : undefined;
  const thread = hashThread();
  try {
    const pieces = streamText(path, (bytes) => progress?.update(bytes));
    return await verifyExport(nodePrimitives, pieces, trust, (texts) => thread.call(texts));
  } finally {
    progress?.stop();
    await thread.close();
  }
}
