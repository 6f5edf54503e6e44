// Reads the archive as docs/archive-format.md describes it, with a Parquet library and none of the service's code.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';

export type FileRow = Record<string, unknown> & { id: string };

/** Yields the rows of each Parquet file in one of the archive's folders, whether or not the manifest lists it. */
export async function* readFiles(archive: string, folder: string): AsyncGenerator<FileRow[]> {
  const paths = readdirSync(archive, { recursive: true, encoding: 'utf8' });
  for (const path of paths.filter((each) => each.startsWith(folder) && each.endsWith('.parquet'))) {
    const file = await asyncBufferFromFile(join(archive, path));
    yield (await parquetReadObjects({
      file,
      compressors: { GZIP: (page) => gunzipSync(page) },
    })) as FileRow[];
  }
}
