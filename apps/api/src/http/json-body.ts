import { textDecoderFor } from '#io/text-decoder';
import { invalid, Refusal } from '#casino';

export const MAX_BODY_BYTES = 64 * 1024;
const MAX_DEPTH = 16;

const JSON_TYPE = /^\s*application\/([\w.-]+\+)?json\s*(;|$)/i;
const KEY_OR_BRACKET = /("(?:[^"\\]|\\.)*")(\s*:)?|[{}[\]]/g;

/** Returns undefined for an empty body, whatever its content type. */
export function parseBody(bytes: Buffer | undefined, contentType = ''): unknown {
  const text = bytes ? decode(bytes) : '';
  if (text.trim() === '') return undefined;
  if (!JSON_TYPE.test(contentType)) {
    throw new Refusal(
      'unsupported-media-type',
      'Send the body as JSON, with Content-Type: application/json.',
    );
  }

  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch (error) {
    throw invalid('body', `is not valid JSON: ${(error as Error).message.toWellFormed()}`);
  }
  checkStructure(text);
  return body;
}

function decode(bytes: Buffer): string {
  try {
    return textDecoderFor(bytes).decode(bytes);
  } catch {
    throw invalid('body', 'is not valid UTF-8. Send it uncompressed, in that encoding');
  }
}

/** `JSON.parse` would silently keep the last of two amounts. */
function checkStructure(text: string): void {
  const open: Set<string>[] = [];
  for (const [token, quoted, colon] of text.matchAll(KEY_OR_BRACKET)) {
    if (quoted && colon) {
      const key = quoted.includes('\\') ? (JSON.parse(quoted) as string) : quoted.slice(1, -1);
      if (open.at(-1)?.has(key)) throw invalid(key, 'is given more than once');
      open.at(-1)?.add(key);
    } else if (token === '{' || token === '[') {
      if (open.push(new Set()) > MAX_DEPTH) throw invalid('body', `is nested more than ${MAX_DEPTH} deep`);
    } else if (!quoted) {
      open.pop();
    }
  }
}
