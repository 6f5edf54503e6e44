import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { exportHeader } from '#api/audit/export-format';
import type { SignedTree } from '#api/audit/log-key';
import { HASH_BYTES } from '#api/audit/packed-leaves';
import { formatLine, hashFrom, leafHash, toBase64, TreeEdge } from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import { type ArchivedTable, logPathOf, type PartPlan } from '../manifest.js';
import { ParquetFile } from '../rows/parquet-file.js';
import type { ArchiveRun } from '../run.js';
import { type PartPage, readPart } from './read-part.js';
import { RowDigests, type RowSummary } from './row-digests.js';

/** Only a beacon chain's description has a field of this name. Users' text cannot match, because its quotes are escaped. */
const BEACON_CHAIN = /"hash":"([0-9a-f]{64})"/g;

export interface BuiltPart {
  /** By path, with the export first. */
  files: Map<string, Buffer>;
  rows: RowSummary;
  /** The leaf hashes of the part's range, one after another. */
  leaves: Buffer;
  /** The hashes of the beacon chains that its rounds use. */
  beaconChains: string[];
}

/** Makes a part's files in memory, from the database. */
export async function buildPart(
  run: ArchiveRun,
  head: SignedTree,
  part: PartPlan,
  previous: PartPlan | undefined,
  onProgress: (records: number) => void,
): Promise<BuiltPart> {
  const header = await exportHeader(run.log, head, part);
  const tree = new TreeEdge(nodePrimitives, part.start, header.before.map(hashFrom));
  const leaves = Buffer.alloc((part.end - part.start) * HASH_BYTES);
  const parquetFiles = new Map<string, ParquetFile<ArchivedTable>>();
  const digests = new RowDigests();
  const beaconChains = new Set<string>();

  // The rows go to their files on the way, so that the database is read once.
  async function* linesOf(pages: AsyncIterable<PartPage>): AsyncGenerator<string> {
    yield `${JSON.stringify(header)}\n`;
    for await (const { context, entries, rows } of pages) {
      const lines = context + entries.map(({ index, text }) => formatLine(index, text)).join('');
      for (const [, chain] of lines.matchAll(BEACON_CHAIN)) beaconChains.add(chain as string);
      yield lines;
      for (const { text } of entries) {
        const leaf = leafHash(nodePrimitives, text);
        leaves.set(leaf, (tree.size - part.start) * HASH_BYTES);
        tree.append(leaf);
      }
      for (const { table, path, rows: added } of rows) {
        const file = parquetFiles.get(path) ?? new ParquetFile(table);
        parquetFiles.set(path, file);
        digests.add(path, added);
        await file.add(added as Parameters<typeof file.add>[0]);
      }
      onProgress(tree.size - part.start);
    }
  }

  // The stream reads a page ahead, so the database works while this process does.
  const pages = Readable.from(readPart(run, part, previous, head.size), { highWaterMark: 2 });
  const gzip = createGzip({ chunkSize: 1 << 20 });
  const [log] = await Promise.all([buffer(gzip), pipeline(linesOf(pages), gzip)]);
  if (tree.size !== part.end || toBase64(tree.root()) !== part.root) {
    throw new Error(
      `The database's records ${part.start} to ${part.end - 1} are not those that were signed. Run \`baccarat verify --database\`.`,
    );
  }

  const files = new Map<string, Buffer>([[logPathOf(part), log]]);
  for (const [path, file] of parquetFiles) files.set(path, await file.finish());
  return { files, rows: digests.finish(), leaves, beaconChains: [...beaconChains] };
}
