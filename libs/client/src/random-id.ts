import { toHex } from '#fair-shoe';

/** 128 random bits in hex. `crypto.randomUUID` is missing from pages that are not served over HTTPS. */
export const randomId = (): string => toHex(crypto.getRandomValues(new Uint8Array(16)));
