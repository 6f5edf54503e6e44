// A reader throws the end of a sentence that starts with the setting's name.
import { parseBaseUrl } from '#io/http-url';
import { itemsOf } from './secret-settings.js';

const MAX_RELAYS = 10;

/** Paths are added to each URL, so it loses any slash at its end. */
export function relayUrls(text: string): string[] {
  const urls = itemsOf(text).map(parseBaseUrl);
  if (!urls.every((url) => url !== undefined))
    throw new Error(
      'must list http or https URLs without a user, query or fragment, with commas between them',
    );
  if (urls.length > MAX_RELAYS) throw new Error(`must list at most ${MAX_RELAYS} relays`);
  return [...new Set(urls)];
}

export function chainHash(text: string): string {
  if (/^[0-9a-f]{64}$/i.test(text)) return text.toLowerCase();
  throw new Error("must be a drand chain's hash, of 64 hex digits");
}
