// The kinds of value in requests and answers. Each holds its OpenAPI schema and its check, so the two agree.
import { BET_ALIASES, BET_TYPES, canonicalBetType, MAX_AMOUNT } from '#baccarat';
import { isCurrency } from '#casino';
import { parseTime } from './times.js';

export interface Shape {
  schema: Record<string, unknown>;
}

export interface Kind extends Shape {
  /** Reads an ordinary variant as its usual form. Anything else is left for the check to refuse. */
  normalise?: (value: unknown) => unknown;
  accepts: (value: unknown) => boolean;
  /** Ends a sentence that starts with the field's name. */
  rule: string;
}

const ifText =
  (change: (text: string) => unknown) =>
  (value: unknown): unknown =>
    typeof value === 'string' ? change(value) : value;

const lowerCase = ifText((text) => text.toLowerCase());

const matches =
  (pattern: RegExp) =>
  (value: unknown): boolean =>
    typeof value === 'string' && pattern.test(value);

export const anyText: Shape = { schema: { type: 'string' } };
export const count: Shape = { schema: { type: 'integer' } };
export const money: Shape = { schema: { type: 'integer', format: 'int64' } };
export const decimal: Shape = { schema: { type: 'number' } };
export const instant: Shape = { schema: { type: 'string', format: 'date-time' } };
export const hexKey: Shape = { schema: { type: 'string', pattern: '^[0-9a-f]{64}$' } };
export const card: Shape = { schema: { type: 'string', pattern: '^[A2-9TJQK][CDHS]$' } };
export const arrayOf = ({ schema }: Shape): Shape => ({ schema: { type: 'array', items: schema } });

export const flag: Kind = {
  schema: { type: 'boolean' },
  accepts: (value) => typeof value === 'boolean',
  rule: 'must be true or false',
};

export const integer = (minimum: number, maximum: number, unit = ''): Kind => ({
  schema: { type: 'integer', minimum, maximum },
  accepts: (value) => Number.isInteger(value) && (value as number) >= minimum && (value as number) <= maximum,
  rule: `must be a whole number${unit} from ${minimum} to ${maximum}, without quotes`,
});

/** An integer in a path or query, where everything arrives as text. */
export const digits = (minimum: number, maximum: number): Kind => ({
  ...integer(minimum, maximum),
  normalise: ifText((text) => (/^\d+$/.test(text) ? Number(text) : text)),
  rule: `must be a whole number from ${minimum} to ${maximum}`,
});

export const stake = integer(1, MAX_AMOUNT, ' of minor units');
export const signedAmount = integer(-MAX_AMOUNT, MAX_AMOUNT, ' of minor units');

export const oneOf = (values: readonly string[]): Kind => ({
  schema: { type: 'string', enum: [...values] },
  normalise: lowerCase,
  accepts: (value) => values.includes(value as string),
  rule: `must be one of ${values.join(', ')}`,
});

export const betType: Kind = {
  ...oneOf([...BET_TYPES, ...Object.keys(BET_ALIASES)]),
  normalise: ifText((text) => canonicalBetType(text) ?? text),
};

const CALLER_ID = /^[A-Za-z0-9][A-Za-z0-9._:-]{0,63}$/;

export const callerId: Kind = {
  schema: { type: 'string', pattern: CALLER_ID.source },
  accepts: matches(CALLER_ID),
  rule: 'must be 1 to 64 of A-Z a-z 0-9 . _ : - and start with a letter or digit',
};

export const uuid: Kind = {
  schema: { type: 'string', format: 'uuid' },
  normalise: lowerCase,
  accepts: matches(/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/),
  rule: 'must be a UUID, as the service gave it',
};

export const currency: Kind = {
  schema: { type: 'string', pattern: '^[A-Za-z]{3}$' },
  normalise: ifText((text) => text.toUpperCase()),
  accepts: (value) => typeof value === 'string' && isCurrency(value),
  rule: 'must be an ISO 4217 currency such as EUR',
};

// With the u flag a length counts characters, and only a lone surrogate is in the class Cs.
export const line = (minLength: number, maxLength: number): Kind => ({
  schema: { type: 'string', minLength, maxLength },
  accepts: matches(new RegExp(`^[^\\p{Cc}\\p{Cs}]{${minLength},${maxLength}}$`, 'u')),
  rule: `must be well-formed text of ${minLength} to ${maxLength} characters, without control characters`,
});

export const reason: Kind = {
  schema: { type: 'string', minLength: 1, maxLength: 1000 },
  accepts: matches(/^(?=\s*\S)(?:[^\p{Cc}\p{Cs}]|[\t\r\n]){1,1000}$/u),
  rule: 'must be well-formed text of 1 to 1000 characters, not blank, with no control characters but line breaks',
};

/** Stays text, since a report reads a date in its own time zone. `parseTime` reads it. */
export const dateOrTime: Kind = {
  schema: { type: 'string' },
  accepts: (value) => typeof value === 'string' && parseTime(value) !== null,
  rule: 'must be a date such as 2026-01-31, or a time with an offset such as 2026-01-31T18:00:00Z',
};
