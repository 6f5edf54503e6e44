import { createReadStream } from 'node:fs';

const SMALL_FILE_BYTES = 1024 * 1024;

/** Enough to tell UTF-16 from UTF-32, whose marks begin alike. */
const SNIFFED_BYTES = 4;

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EISDIR: 'it is a folder, not a file',
  EACCES: 'permission is denied',
};

/** What a message should call the input. */
export const nameOfInput = (path: string): string => (path === '-' ? 'standard input' : path);

/** The whole of a file of at most 1 MiB, decoded as by `streamText`. */
export async function readText(path: string): Promise<string> {
  const refuseIfLarge = (total: number): void => {
    if (total > SMALL_FILE_BYTES) throw cannotRead(path, 'it is larger than 1 MiB. Is it the right file?');
  };
  let text = '';
  for await (const piece of streamText(path, refuseIfLarge)) text += piece;
  return text;
}

/**
 * A file's text in pieces, without its byte-order mark; `-` is standard input. UTF-16 is read as well as
 * UTF-8, since that is what `>` writes in Windows PowerShell. Line ends are left as they are.
 */
export async function* streamText(path: string, onBytes?: (total: number) => void): AsyncIterable<string> {
  let decode: Decode | undefined;
  let total = 0;
  for await (const chunk of withWholeHead(chunksOf(path))) {
    total += chunk.length;
    onBytes?.(total);
    decode ??= decoderFor(path, chunk);
    const piece = decode(chunk);
    if (piece) yield piece;
  }
  // This throws if the file ends in the middle of a character.
  decode?.();
}

type Decode = (chunk?: Buffer) => string;

function decoderFor(path: string, head: Buffer): Decode {
  const encoding = encodingOf(head);
  if (encoding === 'UTF-32') throw cannotRead(path, 'it is UTF-32 or not text at all. Save it as UTF-8.');
  const decoder = new TextDecoder(encoding, { fatal: true });
  return (chunk) => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      if (!chunk) throw cannotRead(path, 'it ends in the middle of a character, so it was cut short.');
      throw cannotRead(
        path,
        `it is not valid ${encoding} text. Unpack it if it is packed, or save it as UTF-8.`,
      );
    }
  };
}

/** Every format read here starts with ASCII, so without a mark the place of the NULs tells. */
function encodingOf(head: Buffer): 'UTF-8' | 'UTF-16LE' | 'UTF-16BE' | 'UTF-32' {
  const hex = head.toString('hex', 0, SNIFFED_BYTES);
  if (/^(0000|....0000)/.test(hex)) return 'UTF-32';
  if (/^(fffe|..00)/.test(hex)) return 'UTF-16LE';
  if (/^(feff|00)/.test(hex)) return 'UTF-16BE';
  return 'UTF-8';
}

/** A pipe may deliver a byte at a time, so the first chunk is held until it is long enough to sniff. */
async function* withWholeHead(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let head: Buffer | undefined = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const joined: Buffer = head ? Buffer.concat([head, chunk]) : chunk;
    head = head && joined.length < SNIFFED_BYTES ? joined : undefined;
    if (!head) yield joined;
  }
  if (head) yield head;
}

async function* chunksOf(path: string): AsyncIterable<Buffer> {
  try {
    yield* path === '-' ? process.stdin : createReadStream(path);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw cannotRead(path, `${CAUSES[code] ?? message}.`);
  }
}

const cannotRead = (path: string, cause: string): Error =>
  new Error(`Cannot read ${nameOfInput(path)}: ${cause}`);
