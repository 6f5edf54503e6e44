/** The hash functions are injected, so that a server can use native ones and a browser portable ones. */
export interface Hashes {
  sha256: (data: Uint8Array) => Uint8Array;
  hmacSha256: (key: Uint8Array, text: string) => Uint8Array;
}

const HEX_BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

export function toHex(bytes: Uint8Array): string {
  let hex = '';
  for (const byte of bytes) hex += HEX_BYTES[byte] as string;
  return hex;
}

/**
 * Converts a hex digit's character code to its value. The low four bits count from 0 for digits, and from 1 for
 * letters.
 */
const digitValue = (code: number): number => (code & 15) + (code > 57 ? 9 : 0);

export function fromHex(hex: string): Uint8Array {
  if (hex.length % 2 || /[^0-9a-f]/i.test(hex))
    throw new Error('A key must be written as pairs of hex digits.');
  const bytes = new Uint8Array(hex.length / 2);
  for (let place = 0; place < bytes.length; place++) {
    bytes[place] = digitValue(hex.charCodeAt(2 * place)) * 16 + digitValue(hex.charCodeAt(2 * place + 1));
  }
  return bytes;
}
