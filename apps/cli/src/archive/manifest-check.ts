// What makes a manifest well formed. Nothing here trusts it: its signature and its files are checked elsewhere.
import { CannotCheck, quoted } from '#audit-log';
import { fields, integerFrom, isObject, listOf, matching, nullable, text, time } from '#casino';
import {
  ARCHIVE_FORMAT,
  ARCHIVE_VERSION,
  type ArchiveFile,
  isPathOfPart,
  logPathOf,
  type Manifest,
  MANIFEST_PATH,
  type PartPlan,
} from './manifest.js';
import { DamagedFile } from './part-files.js';

const treeHash = matching('a hash in base64', /^[A-Za-z0-9+/]{43}=$/);

const PART = fields({
  number: integerFrom(1),
  from: nullable(time),
  to: time,
  start: integerFrom(0),
  end: integerFrom(0),
  root: treeHash,
  verifierKey: text,
});

const MANIFEST = fields({
  version: integerFrom(1),
  checkpoint: text,
  after: listOf(treeHash),
  parts: listOf(PART),
  files: listOf(
    fields({
      path: text,
      part: integerFrom(1),
      from: nullable(time),
      to: time,
      count: integerFrom(0),
      bytes: integerFrom(0),
      sha256: matching('a SHA-256 in hex', /^[0-9a-f]{64}$/),
    }),
  ),
  unfinished: nullable(PART),
  signature: text,
});

function fail(fault: string): never {
  throw new DamagedFile(MANIFEST_PATH, `is damaged: ${fault}`);
}

function checkPartFollows(part: PartPlan, previous: PartPlan | undefined): void {
  const { number, from, to, start, end } = part;
  const expected = { number: (previous?.number ?? 0) + 1, from: previous?.to ?? null };
  if (number !== expected.number) fail(`it has part ${number} in the place of part ${expected.number}.`);
  if (from !== expected.from) fail(`part ${number} starts at ${from}; expected ${expected.from}.`);
  if (new Date(to).toJSON() !== to) fail(`part ${number} ends at ${to}, which is not a time.`);
  if (from !== null && to <= from) fail(`part ${number} does not end after it starts.`);
  const covered = previous?.end ?? 0;
  if (start > covered) fail(`part ${number} starts at record ${start}, so record ${covered} is in no part.`);
  if (end < covered) fail(`part ${number} ends at record ${end}, before the part that it follows.`);
}

function checkFiles(files: ArchiveFile[], parts: PartPlan[]): void {
  const paths = new Set<string>();
  let lastPart = 0;
  for (const file of files) {
    const part = parts[file.part - 1];
    if (!part || !isPathOfPart(file.path, part))
      fail(`${quoted(file.path)} is no file of part ${file.part}.`);
    if (paths.has(file.path)) fail(`it lists ${file.path} twice.`);
    if (file.part < lastPart) fail(`it lists ${file.path} after a file of part ${lastPart}.`);
    if (file.from !== part.from || file.to !== part.to)
      fail(`${file.path} has another period than its part.`);
    paths.add(file.path);
    lastPart = file.part;
  }
  for (const path of parts.map(logPathOf)) if (!paths.has(path)) fail(`it does not list ${path}.`);
}

/** Throws `CannotCheck` for a file of another format or a later version, and `DamagedFile` for any other fault. */
export function checkManifest(value: unknown): Manifest {
  if (!isObject(value) || value.format !== ARCHIVE_FORMAT) {
    throw new CannotCheck(
      `${MANIFEST_PATH} does not have the format ${ARCHIVE_FORMAT}. Is this the right folder or prefix?`,
    );
  }
  if (Number.isInteger(value.version) && Number(value.version) > ARCHIVE_VERSION) {
    throw new CannotCheck(
      `The archive has format version ${quoted(value.version)}, which needs a newer baccarat. ` +
        `This one reads version ${ARCHIVE_VERSION}.`,
    );
  }
  const fault = MANIFEST(value);
  if (fault) fail(fault.replace(/^\./, ''));
  const manifest = value as unknown as Manifest;
  const { parts, files, unfinished } = manifest;
  (unfinished ? [...parts, unfinished] : parts).forEach((part, place) =>
    checkPartFollows(part, parts[place - 1]),
  );
  checkFiles(files, parts);
  return manifest;
}
