// Decorators for the fields of requests. Each one normalises, validates and documents a field, so that the three agree.
// An error message completes a sentence that starts with the field's name.
import { applyDecorators, type Type as Class } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Transform, Type } from 'class-transformer';
import * as check from 'class-validator';
import { BET_ALIASES, BET_TYPES, canonicalBetType, MAX_AMOUNT } from '#baccarat';
import { CURRENCY_CODE } from '#casino';
import { isReason, REASON_RULE } from './reason.js';
import { CHOSEN_ID, CURRENCY, FLAG, TEXT, UUID } from './schemas.js';
import { isTime } from './times.js';

/** What the OpenAPI document says about a field. */
export interface FieldDocs {
  description?: string;
  example?: unknown;
  default?: unknown;
}

const CHOSEN_ID_PATTERN = new RegExp(CHOSEN_ID.pattern);

export const isChosenId = (text: string): boolean => CHOSEN_ID_PATTERN.test(text);
export const isUuid = (text: string): boolean => /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);

/** Normalises a text before it is validated. A value of another type is left for the validator to refuse. */
export const TransformText = (change: (text: string) => unknown): PropertyDecorator =>
  Transform(({ value }: { value: unknown }) => (typeof value === 'string' ? change(value) : value));

/** Accepts only text. A number is not converted, because the JSON parser may already have rounded a long one. */
export const IsTextThat = (accepts: (text: string) => boolean, rule: string): PropertyDecorator =>
  check.ValidateBy({
    name: 'isTextThat',
    validator: {
      validate: (value) => typeof value === 'string' && accepts(value),
      defaultMessage: (failed) =>
        typeof failed?.value === 'number' && accepts(String(failed.value))
          ? 'must be text, so put the number in quotes'
          : rule,
    },
  });

/** Marks a query parameter that may be left out. */
export const Optional = (): PropertyDecorator => applyDecorators(ApiPropertyOptional(), check.IsOptional());

/** Marks a field of a body that may be left out. Null means the same, because many clients send it for an unset field. */
export const OptionalOrNull = (): PropertyDecorator =>
  applyDecorators(
    ApiPropertyOptional({ nullable: true }),
    Transform(({ value }: { value: unknown }) => value ?? undefined),
    check.IsOptional(),
  );

/** Like `OptionalOrNull`, but keeps a null, which then means something else than a field that is left out. */
export const OptionalKeepingNull = (): PropertyDecorator =>
  applyDecorators(ApiPropertyOptional({ nullable: true }), check.IsOptional());

export const IsFlag = (docs?: FieldDocs): PropertyDecorator =>
  applyDecorators(ApiProperty({ ...FLAG, ...docs }), check.IsBoolean({ message: 'must be true or false' }));

const IsInRange = (minimum: number, maximum: number, message: string, docs?: FieldDocs): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ type: 'integer', minimum, maximum, ...docs }),
    check.IsInt({ message }),
    check.Min(minimum, { message }),
    check.Max(maximum, { message }),
  );

export const IsWholeNumber = (min: number, max: number, docs?: FieldDocs): PropertyDecorator =>
  IsInRange(min, max, `must be a whole number from ${min} to ${max}, without quotes`, docs);

export function IsAmount(min: number, docs?: FieldDocs): PropertyDecorator {
  const message = `must be a whole number of minor units from ${min} to ${MAX_AMOUNT}, without quotes`;
  return IsInRange(min, MAX_AMOUNT, message, docs);
}

/** Accepts a whole number in a path or query, where every value arrives as text. */
export const IsDigits = (min: number, max: number, docs?: FieldDocs): PropertyDecorator =>
  applyDecorators(
    TransformText((text) => (/^\d+$/.test(text) ? Number(text) : text)),
    IsInRange(min, max, `must be a whole number from ${min} to ${max}`, docs),
  );

export const IsOneOf = (values: readonly string[], docs?: FieldDocs): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ ...TEXT, enum: values, ...docs }),
    TransformText((text) => text.toLowerCase()),
    check.IsIn(values, { message: `must be one of ${values.join(', ')}` }),
  );

export const IsBetType = (docs?: FieldDocs): PropertyDecorator =>
  applyDecorators(
    IsOneOf([...BET_TYPES, ...Object.keys(BET_ALIASES)], docs),
    TransformText((text) => canonicalBetType(text) ?? text),
  );

/** Accepts an id that the caller chooses, such as that of an account or a table. */
export const IsChosenId = (docs?: FieldDocs): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ ...CHOSEN_ID, ...docs }),
    IsTextThat(isChosenId, 'must be 1 to 64 of A-Z a-z 0-9 . _ : - and start with a letter or digit'),
  );

/** Accepts a UUID that the service chose, such as that of a round or a bet. */
export const IsServerId = (docs?: FieldDocs): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ ...UUID, ...docs }),
    TransformText((text) => text.toLowerCase()),
    IsTextThat(isUuid, 'must be a UUID, as the service gave it'),
  );

export const IsCurrencyCode = (docs?: FieldDocs): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ ...CURRENCY, ...docs }),
    TransformText((text) => text.toUpperCase()),
    IsTextThat((code) => CURRENCY_CODE.test(code), 'must be the code of a currency, such as EUR'),
  );

export function IsLine(minLength: number, maxLength: number, docs?: FieldDocs): PropertyDecorator {
  const pattern = new RegExp(`^[^\\p{Cc}\\p{Cs}]{${minLength},${maxLength}}$`, 'u');
  const rule = `must be well-formed text of ${minLength} to ${maxLength} characters, without control characters`;
  return applyDecorators(
    ApiProperty({ ...TEXT, minLength, maxLength, ...docs }),
    IsTextThat((text) => pattern.test(text), rule),
  );
}

export const IsReason = (docs?: FieldDocs): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ ...TEXT, minLength: 1, maxLength: 1000, ...docs }),
    IsTextThat(isReason, REASON_RULE),
  );

/** The field stays text, since a report reads a date in its own time zone. `parseTime` reads it. */
export const IsDateOrTime = (docs?: FieldDocs): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ ...TEXT, ...docs }),
    IsTextThat(
      isTime,
      'must be a date such as 2026-01-31, or a time with an offset such as 2026-01-31T18:00:00Z',
    ),
  );

export function IsListOf(
  item: Class,
  minItems: number,
  maxItems: number,
  docs?: FieldDocs,
): PropertyDecorator {
  const message = `must be a list of ${minItems} to ${maxItems} items`;
  return applyDecorators(
    ApiProperty({ type: [item], minItems, maxItems, ...docs }),
    Type(() => item),
    // `ValidateNested` would look inside an item that is itself a list, so such an item becomes null, which it refuses.
    Transform(({ value }: { value: unknown }) =>
      Array.isArray(value) ? value.map((each: unknown) => (Array.isArray(each) ? null : each)) : value,
    ),
    check.ArrayMinSize(minItems, { message }),
    check.ArrayMaxSize(maxItems, { message }),
    check.ValidateNested({ message: 'must be a JSON object' }),
  );
}
