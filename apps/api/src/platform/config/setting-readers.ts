// A reader throws the end of a sentence that starts with the setting's name. It never quotes a value,
// which may be a secret.
export type Reader<Value> = (text: string) => Value;

export interface NamedKey {
  name: string;
  key: string;
}

const MIN_KEY_LENGTH = 24;

export const wholeNumber =
  (min: number, max: number): Reader<number> =>
  (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new Error(`must be a whole number from ${min} to ${max}`);
  };

export const oneOf =
  <Value extends string>(values: readonly Value[]): Reader<Value> =>
  (text) => {
    const value = values.find((each) => each === text.toLowerCase());
    if (value) return value;
    throw new Error(`must be one of ${values.join(', ')}`);
  };

export const flag: Reader<boolean> = (text) => {
  if (/^(true|yes|on|1)$/i.test(text)) return true;
  if (/^(false|no|off|0)$/i.test(text)) return false;
  throw new Error('must be true or false');
};

export const postgresUrl: Reader<string> = (text) => {
  // A URL for a Unix socket may have a user and no host, which only `pg` accepts.
  if (/^postgres(ql)?:\/\//.test(text) && URL.canParse(text.replace('@/', '@localhost/'))) return text;
  throw new Error('must look like postgresql://user:password@host:5432/database');
};

export const httpUrl: Reader<string> = (text) => {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text;
  throw new Error('must be an http or https URL');
};

const itemsOf = (text: string): string[] =>
  text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);

export const origins: Reader<string[]> = (text) =>
  itemsOf(text).map((item) => {
    if (item === '*') return item;
    if (/^https?:\/\/[^/?#*]+\/?$/i.test(item) && URL.canParse(item)) return new URL(item).origin;
    throw new Error('must list origins such as https://casino.example, with commas between them');
  });

export const hexKey: Reader<string> = (text) => {
  if (/^[0-9a-f]{64}$/i.test(text)) return text.toLowerCase();
  throw new Error('must be 64 hex digits. `openssl rand -hex 32` makes them');
};

export const walletSecret: Reader<string> = (text) => {
  const base64 = /^whsec_([A-Za-z0-9+/]+={0,2})$/.exec(text)?.[1] ?? '';
  const bytes = Buffer.from(base64, 'base64').length;
  if (bytes >= 24 && bytes <= 64) return text;
  throw new Error('must be whsec_ and then 24 to 64 bytes in base64');
};

export const namedKeys =
  (defaultName: string): Reader<NamedKey[]> =>
  (text) => {
    const items = itemsOf(text);
    if (items.length === 0) throw new Error('must hold a key');
    return items.map((item) => {
      const colon = item.indexOf(':');
      if (colon < 0 && items.length > 1) throw new Error('must name each of several keys: name:key,name:key');
      const [name, key] = [
        colon < 0 ? defaultName : item.slice(0, colon).trim(),
        item.slice(colon + 1).trim(),
      ];
      if (!/^[^\p{C}]{1,64}$/u.test(name)) throw new Error('must have names of 1 to 64 characters');
      if (key.length < MIN_KEY_LENGTH)
        throw new Error(`must have keys of ${MIN_KEY_LENGTH} characters or more`);
      if (!/^[\x21-\x7e]+$/.test(key)) throw new Error('must have keys of printable ASCII without spaces');
      return { name, key };
    });
  };
