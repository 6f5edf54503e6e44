import type { Findings } from '../findings.js';
import type { Rows } from './rows.js';

const REVOCATION_MS = 2000;

/** From the request to its answer, by the run's own clock. The second is missing until the answer has come. */
export interface Span {
  askedAtMs: number;
  answeredAtMs?: number;
}

/** A key or a token, and how the service has treated it. */
export interface Credential {
  name: string;
  secret: string;
  /** A key's own name. For a token, those of the keys that asked for it: two if the first was revoked meanwhile. */
  keyNames: string[];
  /** Only for a token. */
  issue?: Span;
  sessionId?: string;
  signOut?: Span;
  /** When the latest request that succeeded was sent. */
  acceptedAtMs?: number;
  /** When the first 401 came. */
  refusedAtMs?: number;
}

/** Who held what, and what was done to end it. */
export class AccessHistory {
  readonly credentials: Credential[] = [];
  revocation?: Span & { keyName: string };
  rotation?: Span;
}

interface Ending extends Span {
  cause: string;
  /** False if the credential may have been made just after it. */
  isCertain: boolean;
  graceMs: number;
}

export function endingsOf(
  { keyNames, issue, signOut }: Credential,
  { revocation, rotation }: AccessHistory,
): Ending[] {
  const endings: Ending[] = [];
  if (signOut) endings.push({ ...signOut, cause: 'the end of its session', isCertain: true, graceMs: 0 });
  if (revocation && keyNames.includes(revocation.keyName)) {
    const isCertain = keyNames.every((name) => name === revocation.keyName);
    endings.push({ ...revocation, cause: 'the revocation', isCertain, graceMs: REVOCATION_MS });
  }
  if (rotation && issue && issue.askedAtMs < (rotation.answeredAtMs ?? Infinity)) {
    const isCertain = (issue.answeredAtMs ?? Infinity) < rotation.askedAtMs;
    endings.push({ ...rotation, cause: 'the rotation', isCertain, graceMs: 0 });
  }
  return endings;
}

export function judgeAccess({ sessions }: Rows, history: AccessHistory, findings: Findings): void {
  const active = new Set(sessions.filter(({ endedAt }) => endedAt === null).map(({ id }) => id));
  for (const credential of history.credentials) {
    const { name, sessionId = '', acceptedAtMs = 0, refusedAtMs } = credential;
    const endings = endingsOf(credential, history);
    if (refusedAtMs !== undefined && !endings.some(({ askedAtMs }) => askedAtMs <= refusedAtMs))
      findings.add('A sound key or token got 401', name);

    for (const { cause, isCertain, answeredAtMs = Infinity, graceMs } of endings) {
      if (!isCertain) continue;
      const lateMs = Math.round(acceptedAtMs - answeredAtMs);
      if (lateMs > graceMs) findings.add(`A key or token worked after ${cause}`, `${name}, ${lateMs} ms on`);
      if (active.has(sessionId)) findings.add(`A session outlived ${cause}`, sessionId);
    }
  }
}
