// Parsers for the secrets that both the settings and the wallet commands read. An error's message is the end of a
// sentence that starts with the setting's name. It never quotes the value.
export interface NamedKey {
  name: string;
  key: string;
}

const MIN_KEY_LENGTH = 24;

export const itemsOf = (text: string): string[] =>
  text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);

/** Node decodes base64 with any padding, but a wallet's Standard Webhooks library may refuse it, and verify no call. */
export function walletSecret(text: string): string {
  const base64 = /^whsec_([A-Za-z0-9+/]+={0,2})$/.exec(text)?.[1] ?? '';
  const key = Buffer.from(base64, 'base64');
  if (key.length < 24 || key.length > 64) throw new Error('must be whsec_ and then 24 to 64 bytes in base64');
  if (base64.length === key.toString('base64').length) return text;
  throw new Error(
    'must have the right base64 padding: add or remove = at its end, until the length after whsec_ is a multiple of 4',
  );
}

/** There are two while one is being replaced. */
export function walletSecrets(text: string): string {
  const secrets = text.split(',').map((secret) => walletSecret(secret.trim()));
  if (secrets.length > 2) throw new Error('must be one secret, or two with a comma between them');
  return secrets.join();
}

/** Reads `name:key,name:key`, or one key alone, which gets `defaultName`. */
export const namedKeys =
  (defaultName: string) =>
  (text: string): NamedKey[] => {
    const items = itemsOf(text);
    if (items.length === 0) throw new Error('must hold a key');
    return items.map((item) => {
      const colon = item.indexOf(':');
      if (colon < 0 && items.length > 1) throw new Error('must name each of several keys: name:key,name:key');
      const name = colon < 0 ? defaultName : item.slice(0, colon).trim();
      const key = item.slice(colon + 1).trim();
      if (!/^\P{C}{1,64}$/u.test(name)) throw new Error('must have names of 1 to 64 characters');
      if (key.length < MIN_KEY_LENGTH)
        throw new Error(`must have keys of ${MIN_KEY_LENGTH} characters or more`);
      if (!/^[\x21-\x7e]+$/.test(key)) throw new Error('must have keys of printable ASCII without spaces');
      return { name, key };
    });
  };
