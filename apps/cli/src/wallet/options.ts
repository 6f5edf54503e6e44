import { InvalidArgumentError, Option } from 'commander';

/** Node fires a longer timer at once. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

export function wholeNumber(minimum: number, maximum: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= minimum && Number(text) <= maximum) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${minimum} to ${maximum}.`);
  };
}

export function fraction(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('It must be a number from 0 to 1, such as 0.25.');
}

export function secretOption(description: string): Option {
  return new Option('--secret <secret>', description).env('BACCARAT_WALLET_SECRET');
}

/** Not an argument parser, because commander would repeat the secret in its complaint. */
export function readSecret(text: string): string {
  const secret = text.trim();
  const base64 = /^whsec_([A-Za-z0-9+/]+)={0,2}$/.exec(secret)?.[1] ?? '';
  const key = Buffer.from(base64, 'base64');
  if (key.length < 24 || key.length > 64)
    throw new Error('The secret must be whsec_ followed by 24 to 64 bytes in base64.');
  return `whsec_${key.toString('base64')}`;
}
