import type { Findings } from '../support/findings.js';
import type { Rows } from './rows.js';

const REVOCATION_MS = 2000;

/** The times of a request and its response, on the run's clock. The second is absent until the response arrives. */
export interface RequestTimes {
  askedAtMs: number;
  answeredAtMs?: number;
}

/** A key or a token, and how the service has treated it. */
export interface Credential {
  name: string;
  secret: string;
  /**
   * For a key, its own name. For a token, the names of the keys that requested it: two if the first was revoked
   * meanwhile.
   */
  keyNames: string[];
  /** When the token was issued. A key has no such time. */
  issue?: RequestTimes;
  sessionId?: string;
  signOut?: RequestTimes;
  /** When the latest request that succeeded was sent. */
  acceptedAtMs?: number;
  /** When the first 401 came. */
  refusedAtMs?: number;
}

/** Records every credential, and the revocation and rotation that end some of them. */
export class AccessHistory {
  readonly credentials: Credential[] = [];
  revocation?: RequestTimes & { keyName: string };
  rotation?: RequestTimes;
}

interface Invalidation extends RequestTimes {
  cause: string;
  /** False if the credential may have been issued just after this event. */
  isCertain: boolean;
  graceMs: number;
}

export function endingsOf(
  { keyNames, issue, signOut }: Credential,
  { revocation, rotation }: AccessHistory,
): Invalidation[] {
  const endings: Invalidation[] = [];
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

export function checkAccess({ sessions }: Rows, history: AccessHistory, findings: Findings): void {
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
