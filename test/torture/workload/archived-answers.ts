import type { ArchivedRefusal } from '../model/check-archive.js';
import type { Findings } from '../support/findings.js';
import { describeRequest, type Request } from './send.js';

const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/;

/** Decides what a 410 `archived` means for a client. The run and the database share one clock. */
export class ArchivedAnswers {
  /** The model checks these at the end, when it knows what had finished by each cut. */
  readonly refusals: ArchivedRefusal[] = [];
  /** The latest cut that the archivist has asked for. */
  latestCutMs = 0;
  /** A client waits until history from this time on is back. */
  wantedSinceMs?: number;
  private readonly requests = new WeakMap<Request, { firstSentAtMs: number; archivedAtMs?: number }>();

  constructor(private readonly findings: Findings) {}

  sending(request: Request): void {
    if (!this.requests.has(request)) this.requests.set(request, { firstSentAtMs: Date.now() });
  }

  /**
   * If the cut has passed a write's first attempt, then that attempt may have played. Its client then asks for a
   * restore, and repeats the request until it has the answer. Any other 410 is a refusal.
   */
  isRefusal(request: Request, archivedBefore = ''): boolean {
    const cutMs = Date.parse(archivedBefore);
    if (!(cutMs <= this.latestCutMs))
      this.findings.add(
        'A 410 names a cut that nobody made',
        `${describeRequest(request)}: ${archivedBefore}`,
      );
    const sent = this.requests.get(request);
    if (request.key && sent && sent.firstSentAtMs < cutMs) {
      sent.archivedAtMs ??= performance.now();
      this.wantedSinceMs = Math.min(this.wantedSinceMs ?? Infinity, sent.firstSentAtMs);
      return false;
    }
    const id = UUID.exec(JSON.stringify([request.path, request.body]))?.[0];
    this.refusals.push({ request: describeRequest(request), id, cutMs });
    return true;
  }

  /** Call this for a success that was no replay. What has once been called archived must be over. */
  performed(request: Request, sentAtMs: number): void {
    if (sentAtMs > (this.requests.get(request)?.archivedAtMs ?? Infinity))
      this.findings.add('A request was carried out after it got 410', describeRequest(request));
  }
}
