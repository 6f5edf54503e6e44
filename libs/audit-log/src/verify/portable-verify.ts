import { portablePrimitives } from '../portable-primitives.js';
import type { TrustAnchors } from './log-check.js';
import type { Summary } from './summary.js';
import { verifyExport } from './verify-export.js';

/** Checks a receipt or an export in a browser. It rejects with `CannotCheck` when the text is neither. */
export function verifyText(text: string, trust: TrustAnchors): Promise<Summary> {
  return verifyExport(portablePrimitives, [text], trust);
}
