// How the field schemas and the verifier report input that they do not understand.

/** The verifier can say neither that the input is valid nor that it is invalid. */
export class CannotCheck extends Error {}

export function needsNewerVerifier(what: string): never {
  throw new CannotCheck(`${what}, which needs a newer verifier.`);
}

/** Replaces control characters, so that text from an untrusted file is safe to print. */
export const printable = (text: string): string => text.replace(/\p{C}/gu, '?');

export function quoted(value: unknown): string {
  const text = value === undefined ? 'missing' : printable(JSON.stringify(value));
  return text.length > 200 ? `${text.slice(0, 200)}…` : text;
}
