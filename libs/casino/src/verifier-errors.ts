// How the field schemas and the verifier report input that they do not understand.

/** The input cannot be judged either way. */
export class CannotCheck extends Error {}

export function needsNewerVerifier(what: string): never {
  throw new CannotCheck(`${what}, which needs a newer verifier.`);
}

/** Safe to print, whatever a file put into the text. */
export const printable = (text: string): string => text.replace(/\p{C}/gu, '?');

export function quoted(value: unknown): string {
  const text = value === undefined ? 'missing' : printable(JSON.stringify(value));
  return text.length > 200 ? `${text.slice(0, 200)}…` : text;
}
