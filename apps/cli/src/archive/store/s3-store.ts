import { setTimeout as sleep } from 'node:timers/promises';
import {
  GetObjectCommand,
  HeadObjectCommand,
  paginateListObjectsV2,
  PutObjectCommand,
  type S3Client,
  type S3ServiceException,
} from '@aws-sdk/client-s3';
import { printable } from '#audit-log';
import {
  type ArchiveStore,
  CHANGED_MEANWHILE,
  checkPath,
  explainingFailure,
  isHidden,
  isSameContent,
} from './archive-store.js';
import { createS3Client, customEndpoint } from './s3-client.js';

const SILENCE_MS = 30_000;
/** This ends a request that never falls silent. It is enough for 100 MB at 1 Mbit/s. */
const REQUEST_TIMEOUT_MS = 15 * 60_000;
/** The SDK repeats a failed request by itself, but not a download that breaks off or a write that meets another. */
const ATTEMPTS = 3;
const RETRY_MS = 200;

const STATUS = { forbidden: 403, notFound: 404, conflict: 409, preconditionFailed: 412 };

const statusOf = (error: unknown): number | undefined =>
  (error as Partial<S3ServiceException>).$metadata?.httpStatusCode;

const withDeadline = (): { abortSignal: AbortSignal } => ({
  abortSignal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
});

function causeOf(error: Error): string {
  const { name, code } = error as NodeJS.ErrnoException;
  const server = `the S3 server at ${URL.parse(customEndpoint() ?? '')?.origin ?? 'Amazon'}`;
  const status = statusOf(error);
  if (name === 'NoSuchBucket') return `${server} has no such bucket. Create it first.`;
  if (name === 'CredentialsProviderError') {
    return `no credentials were found. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. (${error.message})`;
  }
  if (status === STATUS.forbidden) {
    return (
      `${server} denied access (${printable(name)}). Check the credentials. They need s3:ListBucket and ` +
      's3:GetObject, and s3:PutObject to archive.'
    );
  }
  if (code) return `${server} cannot be reached, or broke the connection (${code}).`;
  if (name === 'TimeoutError' || name === 'AbortError') return `${server} did not answer in time.`;
  // This comes last, because an answer that broke off has a status too.
  if (status)
    return `${server} answered ${status} (${printable(`${name}: ${error.message}`).slice(0, 300)}).`;
  return error.message;
}

/** An archive under a prefix of an S3 bucket. */
export class S3Store implements ArchiveStore {
  private constructor(
    readonly url: string,
    private readonly client: S3Client,
    private readonly bucket: string,
    private readonly prefix: string,
  ) {}

  /** `prefix` is empty, or ends in a slash. */
  static async open(url: string, bucket: string, prefix: string, silenceMs = SILENCE_MS): Promise<S3Store> {
    return new S3Store(url, await createS3Client(silenceMs), bucket, prefix);
  }

  read(path: string): Promise<Buffer | undefined> {
    return explainingFailure(`read ${path}`, this.url, causeOf, async () => (await this.get(path))?.bytes);
  }

  list(): Promise<string[]> {
    return explainingFailure('list the files', this.url, causeOf, async () => {
      const paths: string[] = [];
      const input = { Bucket: this.bucket, Prefix: this.prefix };
      for await (const page of paginateListObjectsV2({ client: this.client }, input, withDeadline())) {
        for (const { Key = '' } of page.Contents ?? []) paths.push(Key.slice(this.prefix.length));
      }
      // Consoles and some servers mark a folder with an empty object whose key ends in a slash.
      return paths.filter((path) => /[^/]$/.test(path) && !path.split('/').some(isHidden)).sort();
    });
  }

  add(path: string, bytes: Buffer): Promise<boolean> {
    // Some servers ignore conditions, so each write looks first.
    return explainingFailure(
      `write ${path}`,
      this.url,
      causeOf,
      async () => !(await this.exists(path)) && this.putIf(path, bytes, { IfNoneMatch: '*' }),
    );
  }

  replace(path: string, bytes: Buffer, expected: Buffer | undefined): Promise<void> {
    return explainingFailure(`write ${path}`, this.url, causeOf, async () => {
      const found = await this.get(path);
      const condition = found ? { IfMatch: found.etag } : { IfNoneMatch: '*' };
      if (!isSameContent(found?.bytes, expected) || !(await this.putIf(path, bytes, condition)))
        throw new Error(CHANGED_MEANWHILE);
    });
  }

  close(): void {
    this.client.destroy();
  }

  private objectAt(path: string): { Bucket: string; Key: string } {
    return { Bucket: this.bucket, Key: this.prefix + checkPath(path) };
  }

  private async exists(path: string): Promise<boolean> {
    try {
      await this.client.send(new HeadObjectCommand(this.objectAt(path)), withDeadline());
      return true;
    } catch (error) {
      if (statusOf(error) === STATUS.notFound) return false;
      throw error;
    }
  }

  private async get(path: string, attempt = 1): Promise<{ bytes: Buffer; etag?: string } | undefined> {
    const response = await this.client
      .send(new GetObjectCommand(this.objectAt(path)), withDeadline())
      .catch((error: unknown) => {
        if ((error as Error).name !== 'NoSuchKey') throw error;
      });
    if (!response) return undefined;
    try {
      const body = (await response.Body?.transformToByteArray()) ?? new Uint8Array();
      return { bytes: Buffer.from(body.buffer, body.byteOffset, body.length), etag: response.ETag };
    } catch (error) {
      if (attempt === ATTEMPTS) throw error;
      await sleep(RETRY_MS * attempt);
      return this.get(path, attempt + 1);
    }
  }

  /** Returns false if the condition does not hold. */
  private async putIf(
    path: string,
    bytes: Buffer,
    condition: { IfMatch?: string; IfNoneMatch?: string },
    attempt = 1,
  ): Promise<boolean> {
    try {
      const command = new PutObjectCommand({ ...this.objectAt(path), ...condition, Body: bytes });
      await this.client.send(command, withDeadline());
      return true;
    } catch (error) {
      if (statusOf(error) === STATUS.preconditionFailed) {
        // If only the answer to a first try was lost, the repeated request fails on what that try stored.
        return isSameContent((await this.get(path))?.bytes, bytes);
      }
      if (statusOf(error) !== STATUS.conflict || attempt === ATTEMPTS) throw error;
      await sleep(RETRY_MS * attempt);
      return this.putIf(path, bytes, condition, attempt + 1);
    }
  }
}
