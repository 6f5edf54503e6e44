import {
  readStored,
  removeFromAllLaunches,
  saveLaunchInHistory,
  selectLaunch,
  writeStored,
} from '../parts/storage.js';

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

/** A launch is named by this many characters from the end of its first token's signature. */
const LAUNCH_NAME_LENGTH = 16;

const LINK_OPTIONS = ['table', 'beaconChain'];

/**
 * Starts the launch that `login` is the first token of, or continues it. The casino's page gives the same link each time
 * it is reloaded, so a token that was refreshed since then is kept. Only the same link leads to that token.
 */
function openLaunch(login: Login | null): void {
  selectLaunch(login?.token.slice(-LAUNCH_NAME_LENGTH) ?? '');
  if (!login) return;
  // Back must not take the next bettor on this device to the last one's money.
  removeFromAllLaunches('token', (token) => loginOf(String(token))?.accountId !== login.accountId);
  writeStored('isSession', login.sessionId !== undefined);
  if (!storedLogin()) writeStored('token', login.token);
}

/**
 * Takes `#token=…` and its companions out of the address bar, where they would be bookmarked and shared, and opens the
 * link's launch. Returns the text that the link gave as a token.
 */
export function takeTokenFromLink(): string | null {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (location.hash) history.replaceState(null, '', location.pathname + location.search);
  const text = fields.get('token');
  if (text !== null) openLaunch(loginOf(text));
  else saveLaunchInHistory();
  for (const name of LINK_OPTIONS) if (fields.has(name)) writeStored(name, fields.get(name));
  return text;
}

/** Opens the launch of a pasted token. It has no link of its own, so it takes over the page's options. */
export function takeTokenFromForm(text: string): void {
  const options = LINK_OPTIONS.map((name) => [name, readStored(name)] as const);
  openLaunch(loginOf(text));
  for (const [name, value] of options) writeStored(name, value);
}

export const storedLogin = (): Login | null => loginOf(String(readStored('token')));

/** Whether a casino launched the page. Its bettor has no token to paste, and is never asked for one. */
export const isSession = (): boolean => readStored('isSession') === true;

/** Notes that the bettor has left, so that no reload resumes play, even if the service never hears of it. */
export function markLeft(): void {
  writeStored('hasLeft', true);
}

export const hasLeft = (): boolean => readStored('hasLeft') === true;
