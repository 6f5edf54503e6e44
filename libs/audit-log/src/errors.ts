import { printable, quoted, type RefusalCode, type FieldSchema } from '#casino';

export { CannotCheck, needsNewerVerifier, printable, quoted } from '#casino';

/** The log breaks a rule that every honest log follows. */
export class Violation extends Error {}

export function throwViolation(message: string): never {
  throw new Violation(message);
}

export function throwRefusal(code: RefusalCode, detail: string): never {
  throwViolation(`The service refuses this with ${code}: ${printable(detail)}`);
}

export function expectSame<Value>(what: string, found: Value, expected: Value): void {
  if (found !== expected) throwViolation(`${what} is ${quoted(found)}; expected ${quoted(expected)}.`);
}

export function expectShape(name: string, value: unknown, expected: FieldSchema): void {
  const fault = expected(value);
  if (fault) throwViolation(`${name}${fault}`);
}
