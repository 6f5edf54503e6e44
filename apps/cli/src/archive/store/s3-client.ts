import { S3Client } from '@aws-sdk/client-s3';
import { readEnvironment } from '#api/config/environment';

/** S3 redirects a request for this region to the bucket's own, and most other servers take it. */
const DEFAULT_REGION = 'us-east-1';
const CONNECT_TIMEOUT_MS = 10_000;

/** Returns the URL of the S3 server if it is not Amazon's. */
export const customEndpoint = (): string | undefined =>
  process.env.AWS_IGNORE_CONFIGURED_ENDPOINT_URLS === 'true'
    ? undefined
    : process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL || undefined;

async function findRegion(): Promise<string> {
  const named = process.env.AWS_REGION || process.env.AWS_DEFAULT_REGION;
  if (named) return named;
  if (customEndpoint() && !process.env.AWS_PROFILE) return DEFAULT_REGION;
  // The SDK looks in the profile and asks an EC2 machine, and throws if neither names a region.
  return new S3Client().config.region().catch(() => DEFAULT_REGION);
}

/** Returns a client with the `AWS_…` settings of the process and of `.env`. It drops a connection that is silent for `silenceMs`. */
export async function createS3Client(silenceMs: number): Promise<S3Client> {
  // The SDK reads its settings from `process.env` alone.
  for (const [name, value] of Object.entries(readEnvironment()))
    if (name.startsWith('AWS_')) process.env[name] = value;
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
  const endpoint = customEndpoint();
  if (endpoint && !/^https?:$/.test(URL.parse(endpoint)?.protocol ?? '')) {
    const name = process.env.AWS_ENDPOINT_URL_S3 ? 'AWS_ENDPOINT_URL_S3' : 'AWS_ENDPOINT_URL';
    throw new Error(`${name} must be a URL that starts with http:// or https://.`);
  }
  return new S3Client({
    region: await findRegion(),
    followRegionRedirects: true,
    endpoint,
    // Other servers seldom have a host name for each bucket.
    forcePathStyle: endpoint !== undefined,
    requestHandler: { connectionTimeout: CONNECT_TIMEOUT_MS, socketTimeout: silenceMs },
  });
}
