import { toHex } from '#fair-shoe';

/** Returns 128 random bits in hex. It avoids `crypto.randomUUID`, which pages without HTTPS do not have. */
export const randomId = (): string => toHex(crypto.getRandomValues(new Uint8Array(16)));
