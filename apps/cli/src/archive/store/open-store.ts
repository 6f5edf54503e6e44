import { fileURLToPath } from 'node:url';
import type { ArchiveStore } from './archive-store.js';
import { FolderStore } from './folder-store.js';

const S3_URL = /^s3:\/\/([a-z\d][\w.-]*)(?:\/([^\\?#\p{Cc}]*))?$/iu;
/** A scheme has at least two letters, unlike a drive of Windows. `s3//` has lost its colon. */
const LOOKS_LIKE_URL = /^\s*(?:[a-z][a-z\d+.-]+:|s3\/\/)|:\/\//i;

/** The message leaves the URL out, because it may hold a password. */
function refuse(reason: string): never {
  throw new Error(`An archive is a folder or s3://BUCKET/PREFIX. ${reason}`);
}

/** Opens the archive in a folder, at a `file://` URL, or at `s3://BUCKET/PREFIX`. Nothing is read or created yet. */
export async function openStore(url: string): Promise<ArchiveStore> {
  const [, bucket, prefix = ''] = S3_URL.exec(url) ?? [];
  if (bucket) {
    const names = prefix.split('/').filter((name) => name !== '');
    if (names.includes('.') || names.includes('..')) refuse('A prefix cannot have . or .. as a folder.');
    // The SDK is large, so only an archive on S3 loads it.
    const { S3Store } = await import('./s3-store.js');
    return S3Store.open(url, bucket, names.map((name) => `${name}/`).join(''));
  }
  if (/^file:\/\/(?:localhost)?\/[^?#]*$/i.test(url)) return new FolderStore(url, fileURLToPath(url));
  if (url.trim() === '') refuse('The name that you gave is empty.');
  if (/^~(?:$|[/\\])/.test(url)) refuse('The shell did not expand the ~, so write the whole path.');
  if (LOOKS_LIKE_URL.test(url)) {
    refuse(
      'You gave another kind of URL. Name an S3 server in AWS_ENDPOINT_URL, and its credentials in ' +
        'AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. Put ./ before a folder whose name has a colon.',
    );
  }
  return new FolderStore(url, url);
}
