import { portablePrimitives } from './portable-primitives.js';
import type { Trust } from './verify/log-check.js';
import type { Summary } from './verify/summary.js';
import { verifyExport } from './verify/verify-export.js';

/** Checks a receipt or an export in a browser. It rejects with `CannotCheck` when the text is neither. */
export function verifyText(text: string, trust: Trust): Promise<Summary> {
  return verifyExport(portablePrimitives, [text], trust);
}
