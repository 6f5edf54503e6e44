/** Something that must hold does not. */
export class Violation extends Error {}

/** The input cannot be judged either way. */
export class CannotCheck extends Error {}

export function violated(message: string): never {
  throw new Violation(message);
}

/** Safe to print, whatever a file put into the value. */
export function quoted(value: unknown): string {
  const text = value === undefined ? 'missing' : JSON.stringify(value).replace(/\p{C}/gu, '?');
  return text.length > 200 ? `${text.slice(0, 200)}…` : text;
}

export function expectSame<Value>(what: string, found: Value, expected: Value): void {
  if (found !== expected) violated(`${what} is ${quoted(found)}; expected ${quoted(expected)}.`);
}
