import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { endProcess, eventually, findProgram, freePort, isRunning } from './processes.js';

export const SEAWEEDFS = findProgram('weed');

const BUCKET = 'history';
const CREDENTIALS = { AWS_ACCESS_KEY_ID: 'test-key', AWS_SECRET_ACCESS_KEY: 'test-secret' };
const SERVERS = ['master', 'volume', 'filer', 's3'];
const PORT_OPTIONS = SERVERS.flatMap((server) => [`-${server}.port`, `-${server}.port.grpc`]);
/** Another process may take a free port before SeaweedFS does. */
const START_ATTEMPTS = 3;

export interface S3Server {
  /** Such as `http://127.0.0.1:8333`. */
  endpoint: string;
  bucket: string;
  /** The settings that lead the AWS SDK to this server, and to no other host. */
  env: Record<string, string> & typeof CREDENTIALS;
  stop: () => Promise<void>;
}

/**
 * A real S3 server on loopback, with credentials and one empty bucket. SeaweedFS 4.18 holds uploads back until it has
 * run for 15 seconds, so start it before a test's other preparations.
 */
export async function startS3(attempt = 1): Promise<S3Server> {
  if (!SEAWEEDFS) throw new Error('This needs weed, the program of SeaweedFS, on the PATH.');
  const folder = mkdtempSync(join(tmpdir(), 'baccarat-s3-'));
  const ports = new Map<string, number>();
  for (const option of PORT_OPTIONS) ports.set(option, await freePort());
  const child = spawn(
    SEAWEEDFS,
    [
      ...[
        'server',
        '-s3',
        `-dir=${folder}`,
        '-ip=127.0.0.1',
        '-ip.bind=127.0.0.1',
        '-master.telemetry=false',
      ],
      // A single master needs no election, which would take many seconds.
      '-master.peers=none',
      ...['-master.volumeSizeLimitMB=256', '-volume.max=100', '-volume.minFreeSpace=0', '-s3.port.iceberg=0'],
      ...[`-filer.localSocket=${folder}/filer.sock`, `-s3.localSocket=${folder}/s3.sock`],
      ...[...ports].map(([option, port]) => `${option}=${port}`),
    ],
    {
      cwd: folder,
      env: { ...CREDENTIALS, HOME: folder, TMPDIR: folder },
      stdio: ['ignore', 'ignore', 'pipe'],
    },
  );
  let output = '';
  child.stderr.on('data', (bytes: Buffer) => (output = (output + bytes.toString()).slice(-2000)));
  const stop = async (): Promise<void> => {
    await endProcess(child, 'SIGKILL');
    rmSync(folder, { recursive: true, force: true });
    // No option moves these sockets into the folder.
    for (const server of SERVERS)
      rmSync(`/tmp/seaweedfs-${server}-grpc-${ports.get(`-${server}.port.grpc`)}.sock`, { force: true });
  };

  const endpoint = `http://127.0.0.1:${ports.get('-s3.port')}`;
  const filer = `http://127.0.0.1:${ports.get('-filer.port')}`;
  const isReady = async (): Promise<boolean> => {
    await fetch(endpoint);
    // A bucket is a folder of the filer.
    return (await fetch(`${filer}/buckets/${BUCKET}/`, { method: 'POST' })).ok;
  };
  try {
    await eventually(() => !isRunning(child) || isReady());
    if (!isRunning(child)) throw new Error('It ended by itself.');
  } catch (cause) {
    await stop();
    if (attempt < START_ATTEMPTS) return startS3(attempt + 1);
    throw new Error(`SeaweedFS did not start:\n${output}`, { cause });
  }
  const env = {
    ...CREDENTIALS,
    AWS_ENDPOINT_URL: endpoint,
    AWS_REGION: 'us-east-1',
    AWS_EC2_METADATA_DISABLED: 'true',
    // These would let a developer's own settings win.
    AWS_ENDPOINT_URL_S3: '',
    AWS_PROFILE: '',
    AWS_SESSION_TOKEN: '',
  };
  return { endpoint, bucket: BUCKET, env, stop };
}
