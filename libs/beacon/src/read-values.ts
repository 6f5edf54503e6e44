export function readHex(value: unknown, bytes: number, subject: string): string {
  if (typeof value === 'string' && value.length === 2 * bytes && !/[^0-9a-f]/.test(value)) return value;
  throw new Error(`${subject} must be ${bytes} bytes in lower-case hex.`);
}

export function readPositiveInteger(value: unknown, max: number, subject: string): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= 1 && value <= max) return value;
  throw new Error(`${subject} must be a whole number from 1 to ${max}.`);
}
