import { ApiProperty } from '@nestjs/swagger';

/** A sum of minor units. It is a string, since it can exceed what a JSON number holds exactly. */
export const TOTAL = { type: 'string', pattern: '^-?[0-9]+$' } as const;

export const Total = (description?: string): PropertyDecorator => ApiProperty({ ...TOTAL, description });
