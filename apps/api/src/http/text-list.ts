import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import { ArrayMaxSize, ArrayMinSize, IsString } from 'class-validator';
import type { FieldDocs } from './fields.js';
import { TEXT } from './schemas.js';

/** Accepts a list of texts. `read` normalises an item, or returns undefined to refuse it. Duplicates are dropped. */
export function IsTextList(
  minItems: number,
  maxItems: number,
  read: (text: string) => string | undefined,
  what: string,
  docs?: FieldDocs & { items?: object },
): PropertyDecorator {
  const message = `must be a list of ${minItems} to ${maxItems} ${what}`;
  return applyDecorators(
    ApiProperty({ type: 'array', items: TEXT, minItems, maxItems, ...docs }),
    Transform(({ value }: { value: unknown }) =>
      Array.isArray(value)
        ? [...new Set(value.map((item) => typeof item === 'string' && read(item)))]
        : value,
    ),
    ArrayMinSize(minItems, { message }),
    ArrayMaxSize(maxItems, { message }),
    IsString({ each: true, message }),
  );
}
