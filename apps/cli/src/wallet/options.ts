import { InvalidArgumentError, Option } from 'commander';
import { walletSecret } from '#api/config/secret-settings';
import { parseHttpUrl } from '#io/http-url';

/** Node fires a timer immediately if its delay is longer than this. */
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

/** This is not an argument parser, because commander would print the secret in its error message. */
export function readSecret(text: string): string {
  const secrets = text.split(',').map((secret) => secret.trim());
  if (secrets.length > 2) throw new Error('Give one secret, or two with a comma between them.');
  try {
    return secrets.map(walletSecret).join();
  } catch (error) {
    throw new Error(`A secret ${(error as Error).message}.`, { cause: error });
  }
}

export function currencyCode(text: string): string {
  if (/^[A-Za-z0-9]{2,10}$/.test(text)) return text.toUpperCase();
  throw new InvalidArgumentError('It must be 2 to 10 letters or digits, such as EUR.');
}

export function readUrl(text: string, owner: string): URL {
  const url = parseHttpUrl(text);
  if (url) return url;
  throw new Error(`The ${owner}'s URL must be a whole http:// or https:// address.`);
}
