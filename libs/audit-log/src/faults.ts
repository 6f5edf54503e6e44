import { printable, quoted, type RefusalCode, type Shape } from '#casino';

export { CannotCheck, needsNewerVerifier, printable, quoted } from '#casino';

/** The log breaks a rule that every honest log follows. */
export class Violation extends Error {}

export function violated(message: string): never {
  throw new Violation(message);
}

export function refused(code: RefusalCode, detail: string): never {
  violated(`The service refuses this with ${code}: ${printable(detail)}`);
}

export function expectSame<Value>(what: string, found: Value, expected: Value): void {
  if (found !== expected) violated(`${what} is ${quoted(found)}; expected ${quoted(expected)}.`);
}

export function expectShape(name: string, value: unknown, expected: Shape): void {
  const fault = expected(value);
  if (fault) violated(`${name}${fault}`);
}
