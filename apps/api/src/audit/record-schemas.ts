// The schemas of the log's records for the OpenAPI document. They come from the verifier's own definitions.
import { RECORD_TYPES, schemaOfRecord } from '#audit-log';

const nameOf = (type: string): string =>
  `${type.replace(/(?:^|-)(.)/g, (_, first: string) => first.toUpperCase())}Record`;
const pathOf = (type: string): string => `#/components/schemas/${nameOf(type)}`;

export const RECORD_SCHEMAS: Record<string, object> = {
  JsonObject: { type: 'object', additionalProperties: true },
  LogRecord: {
    description: 'Later versions may add types and fields.',
    oneOf: RECORD_TYPES.map((type) => ({ $ref: pathOf(type) })),
    discriminator: {
      propertyName: 'type',
      mapping: Object.fromEntries(RECORD_TYPES.map((type) => [type, pathOf(type)])),
    },
  },
  ...Object.fromEntries(RECORD_TYPES.map((type) => [nameOf(type), schemaOfRecord(type)])),
};
