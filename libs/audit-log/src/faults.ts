import type { RefusalCode } from '#casino';

/** Something that must hold does not. */
export class Violation extends Error {}

/** The input cannot be judged either way. */
export class CannotCheck extends Error {}

export function needsNewerVerifier(what: string): never {
  throw new CannotCheck(`${what}, which needs a newer verifier.`);
}

export function violated(message: string): never {
  throw new Violation(message);
}

export function refused(code: RefusalCode, detail: string): never {
  violated(`The service refuses this with ${code}: ${printable(detail)}`);
}

/** Safe to print, whatever a file put into the text. */
export const printable = (text: string): string => text.replace(/\p{C}/gu, '?');

export function quoted(value: unknown): string {
  const text = value === undefined ? 'missing' : printable(JSON.stringify(value));
  return text.length > 200 ? `${text.slice(0, 200)}…` : text;
}

export function expectSame<Value>(what: string, found: Value, expected: Value): void {
  if (found !== expected) violated(`${what} is ${quoted(found)}; expected ${quoted(expected)}.`);
}
