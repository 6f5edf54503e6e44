import { readStored, writeStored } from '../parts/storage.js';

export interface Login {
  token: string;
  accountId: string;
  sessionId?: string;
  expiresAtMs: number;
}

/** An account token names its account. Anything else, such as an operator key, is never sent or kept. */
export function loginOf(text: string): Login | null {
  const token = text.trim();
  const claims = /^[\w-]+\.([\w-]+)\.[\w-]+$/.exec(token)?.[1] ?? '';
  try {
    const json = atob(claims.replaceAll('-', '+').replaceAll('_', '/'));
    const { sub, sid, exp } = JSON.parse(json) as { sub?: unknown; sid?: string; exp: number };
    return typeof sub === 'string'
      ? { token, accountId: sub, sessionId: sid, expiresAtMs: exp * 1000 }
      : null;
  } catch {
    return null;
  }
}

/** Takes `#token=…` and its companions out of the address bar, where they would be bookmarked and shared. */
export function takeTokenFromLink(): string | null {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (fields.has('token')) writeStored('returnUrl', null);
  for (const name of ['table', 'beaconChain']) {
    if (fields.has(name) || fields.has('token')) writeStored(name, fields.get(name));
  }
  if (location.hash) history.replaceState(null, '', location.pathname + location.search);
  return fields.get('token');
}

export const storedLogin = (): Login | null => loginOf(String(readStored('token')));
