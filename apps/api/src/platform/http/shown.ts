import type { Type } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import type { Shape } from './kinds.js';

export interface FieldNotes {
  description?: string;
  example?: unknown;
  default?: unknown;
  optional?: boolean;
  nullable?: boolean;
}

/** Describes a field of an answer in the OpenAPI document. */
export function Shown(shape: Shape | Type | [Type], notes: FieldNotes = {}): PropertyDecorator {
  const { optional = false, ...rest } = notes;
  const schema = 'schema' in shape ? shape.schema : { type: shape };
  return ApiProperty({ ...schema, ...rest, required: !optional });
}
