// A dishonest operator, who signs whatever they like. It follows docs/log-format.md, and shares no code with the log.
import { createHash, generateKeyPairSync, sign } from 'node:crypto';

const sha256 = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest();
const base64 = (bytes) => bytes.toString('base64');
const split = (count) => 2 ** Math.ceil(Math.log2(count) - 1);

const sorted = (_, value) =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

export const leafOf = (record) => sha256(Buffer.of(0), Buffer.from(JSON.stringify(record, sorted)));

export function rootOf(leaves) {
  if (leaves.length <= 1) return leaves[0] ?? sha256();
  const k = split(leaves.length);
  return sha256(Buffer.of(1), rootOf(leaves.slice(0, k)), rootOf(leaves.slice(k)));
}

export function pathOf(index, leaves) {
  if (leaves.length === 1) return [];
  const k = split(leaves.length);
  const [left, right] = [leaves.slice(0, k), leaves.slice(k)];
  return index < k
    ? [...pathOf(index, left), base64(rootOf(right))]
    : [...pathOf(index - k, right), base64(rootOf(left))];
}

function cover(leaves, start, end) {
  if (start === end) return [];
  let count = 2 ** Math.floor(Math.log2(end - start));
  while (start % count !== 0) count /= 2;
  return [base64(rootOf(leaves.slice(start, start + count))), ...cover(leaves, start + count, end)];
}

export class Forger {
  readonly origin = 'forged.example/log';
  private readonly keys = generateKeyPairSync('ed25519');
  private readonly publicKey = Buffer.concat([
    Buffer.of(1),
    this.keys.publicKey.export({ format: 'der', type: 'spki' }).subarray(-32),
  ]);
  private readonly keyId = sha256(Buffer.from(`${this.origin}\n`), this.publicKey).subarray(0, 4);
  readonly verifierKey = `${this.origin}+${this.keyId.toString('hex')}+${base64(this.publicKey)}`;

  checkpoint(records) {
    const body = `${this.origin}\n${records.length}\n${base64(rootOf(records.map(leafOf)))}\n`;
    const signature = Buffer.concat([this.keyId, sign(null, Buffer.from(body), this.keys.privateKey)]);
    return `${body}\n— ${this.origin} ${base64(signature)}\n`;
  }

  /** The lines of a receipt that holds the records at these indexes. */
  receipt(records, indexes, roundId, accountId) {
    const [{ format, version, checkpoint }, ...lines] = this.export(records, { end: 0, context: indexes });
    return [{ format, version, kind: 'receipt', checkpoint, roundId, accountId }, ...lines];
  }

  /** The lines of an export. `context` lists indexes. */
  export(records, { start = 0, end = records.length, from = null, to = null, context = [] } = {}) {
    const leaves = records.map(leafOf);
    const outside = { before: cover(leaves, 0, start), after: cover(leaves, end, leaves.length) };
    const format = { format: 'baccarat-audit', version: 1, kind: 'export' };
    return [
      { ...format, checkpoint: this.checkpoint(records), from, to, start, end, ...outside },
      ...context.map((index) => ({ index, record: records[index], proof: pathOf(index, leaves) })),
      ...records.slice(start, end).map((record, offset) => ({ index: start + offset, record })),
    ];
  }
}
