import { recall, remember } from '../parts/storage.js';

export interface Login {
  token: string;
  accountId: string;
}

/** An account token names its account. Anything else, such as an operator key, is never sent or kept. */
export function loginOf(text: string): Login | null {
  const token = text.trim();
  const claims = /^[\w-]+\.([\w-]+)\.[\w-]+$/.exec(token)?.[1] ?? '';
  try {
    const { sub } = JSON.parse(atob(claims.replaceAll('-', '+').replaceAll('_', '/'))) as { sub?: unknown };
    return typeof sub === 'string' ? { token, accountId: sub } : null;
  } catch {
    return null;
  }
}

/** Takes `#token=…&table=…` out of the address bar, where it would be bookmarked and shared. */
export function takeTokenFromLink(): string | null {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (fields.has('table')) remember('table', fields.get('table'));
  if (location.hash) history.replaceState(null, '', location.pathname + location.search);
  return fields.get('token');
}

export const storedLogin = (): Login | null => loginOf(String(recall('token')));
