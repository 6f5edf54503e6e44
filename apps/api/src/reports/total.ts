import { ApiProperty } from '@nestjs/swagger';

/** A sum of minor units. It is text, since it can pass what a JSON number holds exactly. */
export const Total = (description?: string): PropertyDecorator =>
  ApiProperty({ type: 'string', pattern: '^-?[0-9]+$', description });
