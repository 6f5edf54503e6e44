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
import { parseBaseUrl, parseHttpUrl, parseOrigin } from '#io/http-url';
import { itemsOf } from './secret-settings.js';

/** The variable that each field of the settings comes from. */
export const VARIABLES = new Map<string | symbol, string>();

/** Nest's `applyDecorators`, for the commands that do not load Nest. */
const all =
  (...decorators: PropertyDecorator[]): PropertyDecorator =>
  (target, field) =>
    decorators.forEach((decorate) => decorate(target, field));

/** `read` returns text that it cannot parse unchanged, and a validator then refuses it. */
const ReadAs = (read: (text: string) => unknown): PropertyDecorator =>
  Transform(({ value }: { value: string }) => read(value));

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller knows the field's type
const Satisfies = <Value>(validate: (value: Value) => boolean, message: string): PropertyDecorator =>
  ValidateBy({ name: message, validator: { validate } }, { message });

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

/** `readDatabaseUrl` parses the rest of the URL, and says what is wrong with it. */
export const IsPostgresUrl = (): PropertyDecorator =>
  Matches(/^postgres(ql)?:\/\//, { message: 'must look like postgresql://user:password@host:5432/database' });

export const IsHttpUrl = (): PropertyDecorator =>
  Satisfies((text: string) => parseHttpUrl(text) !== undefined, 'must be an http or https URL');

/** A URL to which paths are added, so it loses any slash at its end. */
export const IsBaseUrl = (): PropertyDecorator =>
  all(
    ReadAs((text) => parseBaseUrl(text) ?? text),
    IsHttpUrl(),
    Satisfies((text: string) => parseBaseUrl(text) !== undefined, 'must have no user, query or fragment'),
  );

export const IsOrigins = (): PropertyDecorator =>
  all(
    ReadAs((text) => itemsOf(text).map((item) => parseOrigin(item) ?? item)),
    Satisfies(
      (items: string[]) => items.every((item) => item === '*' || parseOrigin(item)),
      'must list origins such as https://casino.example, with commas between them',
    ),
  );

export const IsHexKeys = (): PropertyDecorator =>
  all(
    ReadAs((text) => text.toLowerCase().replace(/\s*,\s*/, ',')),
    Matches(/^([0-9a-f]{64})(,(?!\1)[0-9a-f]{64})?$/, {
      message: 'must be 64 hex digits. `openssl rand -hex 32` makes them. To change it, give two as NEW,OLD',
    }),
  );

/** Parses the value with `read`. If that throws, its message becomes the validation message. */
export const IsReadBy = (read: (text: string) => unknown): PropertyDecorator =>
  all(
    ReadAs((text) => {
      try {
        return read(text);
      } catch (error) {
        return error;
      }
    }),
    ValidateBy({
      name: 'isReadBy',
      validator: {
        validate: (value) => !(value instanceof Error),
        defaultMessage: (failed) => (failed?.value as Error).message,
      },
    }),
  );
