// OpenAPI schemas that many fields share, for `@ApiProperty`.
import { MAX_AMOUNT } from '#baccarat';

export const TEXT = { type: 'string' } as const;
export const FLAG = { type: 'boolean' } as const;
export const COUNT = { type: 'integer' } as const;
export const DECIMAL = { type: 'number' } as const;
export const MONEY = { type: 'integer', format: 'int64' } as const;
export const STAKE = { type: 'integer', minimum: 1, maximum: MAX_AMOUNT } as const;
export const INSTANT = { type: 'string', format: 'date-time' } as const;
export const UUID = { type: 'string', format: 'uuid' } as const;
export const CHOSEN_ID = { type: 'string', pattern: '^[A-Za-z0-9][A-Za-z0-9._:-]{0,63}$' } as const;
export const CURRENCY = { type: 'string', pattern: '^[A-Za-z0-9]{2,10}$' } as const;
export const HEX_KEY = { type: 'string', pattern: '^[0-9a-f]{64}$' } as const;
export const CARD = { type: 'string', pattern: '^[A2-9TJQK][CDHS]$' } as const;

export const REASON = { ...TEXT, nullable: true, description: 'Bettors can read it.' } as const;
export const BY = { ...REASON, description: "The name of the operator's key. Bettors can read it." } as const;
