import { CannotCheck, printable, quoted, type RefusalCode, type FieldSchema } from '#casino';

export { CannotCheck, needsNewerVerifier, printable, quoted } from '#casino';

/** The log breaks a rule that every honest log follows. */
export class Violation extends Error {}

/** The file has no proof that its checkpoint, of `newSize` records, extends the kept one, of `oldSize`. */
export class MissingConsistencyProof extends CannotCheck {
  constructor(
    readonly oldSize: number,
    readonly newSize: number,
  ) {
    super(
      `The kept checkpoint, of ${oldSize} records, lies outside this file's range. ` +
        `Fetch the file again with sinceSize=${oldSize} in the query, which adds the proof for it.`,
    );
  }
}

/** The log's rounds use a beacon chain that the auditor has not chosen to trust. */
export class UntrustedBeaconChain extends CannotCheck {
  constructor(readonly hash: string) {
    super(
      `The log's rounds use the beacon chain ${hash}, which you have not named. A house could run its ` +
        'own, so find out who runs this one. If you trust it, name it with --beacon-chain.',
    );
  }
}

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
