import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import lockfile from 'proper-lockfile';
import { parseVerifierKey, type TrustAnchors, type VerifierKey } from '#audit-log';
import { nodePrimitives as primitives } from '#audit-log/node-primitives';
import {
  LogLagging,
  Finding,
  LogFollower,
  NeedsArchive,
  type PageRemarks,
  Unreachable,
  Watcher,
  type WatcherOptions,
} from '#audit-log/watch/index';
import { openStore } from '../archive/store/open-store.js';
import { CheckpointFile } from './checkpoint-file.js';
import { saveEvidence } from './evidence.js';
import { LogWithArchive } from './log-with-archive.js';
import { RemoteLog } from './remote-log.js';
import { StateFile } from './state-file.js';

const POLL_MS = 1000;
/** A repeated status line is printed at most once in this time. */
const REPEAT_MS = 60_000;
/** After this long, the lock of a killed watcher is taken over. */
const STALE_LOCK_MS = 8000;
/** A watcher that has checked nothing for this long exits, so that its supervisor can raise an alarm. */
const MAX_SILENCE_MS = 300_000;

export interface WatchOptions extends Pick<WatcherOptions, 'nowMs' | 'patienceMs'> {
  url: string;
  auditorKey: string;
  trust: TrustAnchors;
  folder: string;
  archiveUrl?: string;
  once?: boolean;
  maxSilenceMs?: number;
  pollMs?: number;
  stopped: AbortSignal;
  print?: (line: string) => void;
}

/** Returns a finding after saving its evidence. Returns undefined when it is stopped or, with `once`, has caught up. */
export async function watch(options: WatchOptions): Promise<Finding | undefined> {
  const { url, auditorKey, trust, folder, archiveUrl, stopped, print = console.log } = options;
  const parse = (key: string): VerifierKey => parseVerifierKey(primitives, key);
  const keys: WatcherOptions['keys'] = [parse(trust.verifierKey), ...(trust.olderKeys ?? []).map(parse)];
  const state = new StateFile(join(folder, 'state.bin'));
  const store = archiveUrl === undefined ? undefined : await openStore(archiveUrl);
  const lockLost = new AbortController();
  const unlock = await lockFolder(folder, lockLost);
  const service = new RemoteLog(url, auditorKey, AbortSignal.any([stopped, lockLost.signal]));
  const source = store ? new LogWithArchive(service, store) : service;
  let checkpoints: CheckpointFile | undefined;
  try {
    checkpoints = new CheckpointFile(join(folder, 'checkpoints.ndjson'));
    await follow({ ...options, print }, state, { keys, source, checkpoints });
    return undefined;
  } catch (error) {
    if (!(error instanceof Finding)) throw error;
    const evidenceFolder = join(
      folder,
      'evidence',
      `${new Date().toISOString().replaceAll(':', '')}-${error.kind}`,
    );
    print(`FAILED. ${error.message}`);
    const advice = await saveEvidence(evidenceFolder, error, service, trust);
    print(`The evidence is in ${evidenceFolder}\n${advice}`.trim());
    return error;
  } finally {
    store?.close();
    checkpoints?.close();
    if (!lockLost.signal.aborted) await unlock();
  }
}

async function follow(
  {
    trust,
    folder,
    once,
    stopped,
    print,
    nowMs,
    patienceMs,
    maxSilenceMs = MAX_SILENCE_MS,
    pollMs = POLL_MS,
  }: WatchOptions & Required<Pick<WatchOptions, 'print'>>,
  state: StateFile,
  dependencies: Pick<WatcherOptions, 'keys' | 'source' | 'checkpoints'>,
): Promise<void> {
  const saved = state.load();
  if (!saved)
    print('The saved state is damaged or of another build, so the log is played again from its start.');
  const follower = new LogFollower(primitives, trust.beaconChains, saved);

  let last = { topic: '', atMs: 0 };
  const report = (topic: string, line: string): void => {
    if (topic === last.topic && Date.now() - last.atMs < REPEAT_MS) return;
    last = { topic, atMs: Date.now() };
    print(`${new Date().toISOString()} ${line}`);
  };
  let checkedAtMs = performance.now();
  const onPage = ({ warnings, notices }: PageRemarks): void => {
    checkedAtMs = performance.now();
    for (const notice of notices) print(`${new Date().toISOString()} ${notice}`);
    for (const warning of warnings) {
      const line = `${new Date().toISOString()} WARNING. ${warning}`;
      appendFileSync(join(folder, 'warnings.txt'), `${line}\n`);
      print(line);
    }
    state.saveIfDue(follower);
    if (Date.now() - last.atMs >= REPEAT_MS) report('progress', `Played ${follower.size} records so far.`);
  };
  const watcher = new Watcher({ ...dependencies, primitives, follower, onPage, nowMs, patienceMs });
  report('start', `Watching ${dependencies.keys[0].origin} from record ${follower.size}.`);

  while (!stopped.aborted) {
    try {
      await watcher.catchUp();
      checkedAtMs = performance.now();
      report('caught up', `Caught up: all ${follower.size} records hold.`);
      if (once) {
        state.save(follower);
        return;
      }
    } catch (error) {
      if (error === stopped.reason) break;
      if (error instanceof NeedsArchive) state.save(follower);
      if (!(error instanceof LogLagging || error instanceof Unreachable)) throw error;
      const isSilent = performance.now() - checkedAtMs >= maxSilenceMs;
      // While checkpoints are served the watcher goes on, because that ends in the records or in a finding.
      if (error instanceof Unreachable && (once || isSilent)) {
        state.save(follower);
        if (once) throw error;
        const message = `The watcher has checked nothing for ${maxSilenceMs / 1000} s. ${error.message}`;
        throw new Error(message, { cause: error });
      }
      report(error.constructor.name, `${error.message} Trying again.`);
    }
    state.saveIfDue(follower);
    await sleep(pollMs);
  }
  state.save(follower);
  report('stop', `Stopped after ${follower.size} records.`);
  if (once) throw new Error('The watcher was stopped before it had caught up.');
}

async function lockFolder(folder: string, lost: AbortController): Promise<() => Promise<void>> {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return await lockfile.lock(folder, {
      lockfilePath: join(folder, 'lock'),
      stale: STALE_LOCK_MS,
      update: 1000,
      retries: { retries: STALE_LOCK_MS / 250 + 6, minTimeout: 250, maxTimeout: 250 },
      onCompromised: () => lost.abort(new Error(`The lock on ${folder} was removed or taken over.`)),
    });
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const reason = code === 'ELOCKED' ? 'another watcher is using it.' : message;
    throw new Error(`Cannot use the folder ${folder}: ${reason}`, { cause });
  }
}
