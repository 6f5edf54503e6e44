import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { PACKAGE_ROOT } from './package-root.js';

export interface Build {
  version: string;
  buildDigest: string;
}

/** A checkout, the installed package and the Docker image all run these folders. The build removes stale files from them. */
const FOLDERS = ['dist/apps', 'dist/libs', 'dist/prisma', 'dist/web', 'prisma/migrations'];
const PROGRAM_FILE = /\.(js|sql|html|css|svg)(\.gz)?$/;

let build: Build | undefined;

/** A compressed file counts as its content, since zlib's bytes differ from one machine to the next. */
function contentOf(path: string): Buffer {
  const bytes = readFileSync(join(PACKAGE_ROOT, path));
  return path.endsWith('.gz') ? gunzipSync(bytes) : bytes;
}

function readBuild(): Build {
  const paths = FOLDERS.flatMap((folder) =>
    readdirSync(join(PACKAGE_ROOT, folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => PROGRAM_FILE.test(name))
      .map((name) => `${folder}/${name.replaceAll('\\', '/')}`),
  );
  const lines = [...paths, 'package.json']
    .sort()
    .map((path) => `${hash('sha256', contentOf(path))}  ${path}\n`);
  const { version } = JSON.parse(contentOf('package.json').toString()) as { version: string };
  return { version, buildDigest: hash('sha256', lines.join('')) };
}

/** The digest is the SHA-256 of a list of the program's files, in the format of `sha256sum`. It is read once. */
export const buildOf = (): Build => (build ??= readBuild());
