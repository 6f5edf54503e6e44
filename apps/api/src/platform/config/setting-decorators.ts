// A message ends a sentence that starts with the variable's name. It never quotes a value, which may be a secret.
import { Expose, Transform } from 'class-transformer';
import {
  IsBoolean,
  IsDefined,
  IsIn,
  IsInt,
  Matches,
  Max,
  Min,
  ValidateBy,
  ValidateIf,
} from 'class-validator';

export interface NamedKey {
  name: string;
  key: string;
}

const MIN_KEY_LENGTH = 24;

/** The variable that each field of the settings comes from. */
export const VARIABLES = new Map<string | symbol, string>();

/** Nest's `applyDecorators`, for the commands that do not load Nest. */
const all =
  (...decorators: PropertyDecorator[]): PropertyDecorator =>
  (target, field) =>
    decorators.forEach((decorate) => decorate(target, field));

/** What `read` cannot make sense of, it leaves as text for a check to refuse. */
const ReadAs = (read: (text: string) => unknown): PropertyDecorator =>
  Transform(({ value }: { value: string }) => read(value));

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller knows the field's type
const Satisfies = <Value>(validate: (value: Value) => boolean, message: string): PropertyDecorator =>
  ValidateBy({ name: message, validator: { validate } }, { message });

const itemsOf = (text: string): string[] =>
  text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);

/** Fills a field from `variable`. That may be unset, unless the variable `neededWith` is set. */
export function From(variable: string, { neededWith = '' } = {}): PropertyDecorator {
  const isNeeded = (settings: Record<string | symbol, unknown>): boolean =>
    [...VARIABLES].some(([field, name]) => name === neededWith && settings[field] != null);
  return all(
    (_, field) => void VARIABLES.set(field, variable),
    Expose({ name: variable }),
    ValidateIf((settings: Record<string, unknown>, value) => value != null || isNeeded(settings)),
    IsDefined({ message: `must be set when ${neededWith} is` }),
  );
}

export function IsWholeNumber(min: number, max: number): PropertyDecorator {
  const message = `must be a whole number from ${min} to ${max}`;
  return all(
    ReadAs((text) => (/^\d+$/.test(text) ? Number(text) : text)),
    IsInt({ message }),
    Min(min, { message }),
    Max(max, { message }),
  );
}

export const IsOneOf = (values: readonly string[]): PropertyDecorator =>
  all(
    ReadAs((text) => text.toLowerCase()),
    IsIn(values, { message: `must be one of ${values.join(', ')}` }),
  );

export const IsFlag = (): PropertyDecorator =>
  all(
    ReadAs((text) => /^(true|yes|on|1)$/i.test(text) || (/^(false|no|off|0)$/i.test(text) ? false : text)),
    IsBoolean({ message: 'must be true or false' }),
  );

/** The store reads the rest of the URL, and says what is wrong with it. */
export const IsPostgresUrl = (): PropertyDecorator =>
  Matches(/^postgres(ql)?:\/\//, { message: 'must look like postgresql://user:password@host:5432/database' });

const isHttpUrl = (text: string): boolean => /^https?:\/\//i.test(text) && URL.canParse(text);

export const IsHttpUrl = (): PropertyDecorator => Satisfies(isHttpUrl, 'must be an http or https URL');

/** A URL to which paths are added, so it loses any slash at its end. */
export const IsBaseUrl = (): PropertyDecorator =>
  all(
    ReadAs((text) => (isHttpUrl(text) ? new URL(text).href.replace(/\/+$/, '') : text)),
    IsHttpUrl(),
    Matches(/^\w+:\/\/[^/@?#]+(\/[^?#]*)?$/, { message: 'must have no user, query or fragment' }),
  );

const isOrigin = (text: string): boolean => /^https?:\/\/[^/?#*]+\/?$/i.test(text) && URL.canParse(text);

export const IsOrigins = (): PropertyDecorator =>
  all(
    ReadAs((text) => itemsOf(text).map((item) => (isOrigin(item) ? new URL(item).origin : item))),
    Satisfies(
      (items: string[]) => items.every((item) => item === '*' || isOrigin(item)),
      'must list origins such as https://casino.example, with commas between them',
    ),
  );

export const IsHexKey = (): PropertyDecorator =>
  all(
    ReadAs((text) => text.toLowerCase()),
    Matches(/^[0-9a-f]{64}$/, { message: 'must be 64 hex digits. `openssl rand -hex 32` makes them' }),
  );

export const IsWalletSecret = (): PropertyDecorator =>
  Satisfies((text: string) => {
    const { length } = Buffer.from(/^whsec_([A-Za-z0-9+/]+={0,2})$/.exec(text)?.[1] ?? '', 'base64');
    return length >= 24 && length <= 64;
  }, 'must be whsec_ and then 24 to 64 bytes in base64');

/** `name:key,name:key`, or one key alone, which gets `defaultName`. */
export function IsNamedKeys(defaultName: string): PropertyDecorator {
  const EachKey = (holds: (key: NamedKey) => boolean, message: string): PropertyDecorator =>
    Satisfies((keys: NamedKey[]) => keys.every(holds), message);
  const readKey = (item: string, _: number, items: string[]): Partial<NamedKey> => {
    const colon = item.indexOf(':');
    if (colon >= 0) return { name: item.slice(0, colon).trim(), key: item.slice(colon + 1).trim() };
    return items.length > 1 ? { key: item } : { name: defaultName, key: item };
  };
  return all(
    ReadAs((text) => itemsOf(text).map(readKey)),
    Satisfies((keys: NamedKey[]) => keys.length > 0, 'must hold a key'),
    EachKey((key) => 'name' in key, 'must name each of several keys: name:key,name:key'),
    EachKey(({ name }) => /^\P{C}{1,64}$/u.test(name), 'must have names of 1 to 64 characters'),
    EachKey(
      ({ key }) => key.length >= MIN_KEY_LENGTH,
      `must have keys of ${MIN_KEY_LENGTH} characters or more`,
    ),
    EachKey(({ key }) => /^[\x21-\x7e]+$/.test(key), 'must have keys of printable ASCII without spaces'),
  );
}
