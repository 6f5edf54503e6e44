import { Injectable } from '@nestjs/common';
import { WALLET_CALL_KINDS } from '#casino';
import { Logger } from '../observability/logger.js';
import { brandLabel, Metrics } from '../observability/metrics.js';
import {
  ADD_APPLIED,
  isSuccess,
  type WalletCall,
  type WalletReply,
  type WalletResult,
} from './wallet-protocol.js';
import { isSignatureRejected, summariseReply } from './wallet-replies.js';

/** A failing wallet fails every call, so each cause is logged only this often for one wallet and kind of call. */
const REPEAT_AFTER_MS = 60_000;

/** A refused debit is normal. This many in a row are logged. */
const SUSPICIOUS_REFUSALS = 10;

const OUTCOMES: WalletResult['outcome'][] = ['confirmed', 'refused', 'unknown'];

type CallSubject = Pick<WalletCall, 'type' | 'brandId'>;

const nameWallet = (brandId: string | undefined): string =>
  brandId ? `The wallet of brand ${brandId}` : "The house's wallet";

/** Counts the calls to each wallet, and logs their failures. A line never quotes a call or the body of a reply. */
@Injectable()
export class WalletMonitor {
  private readonly lines = new Map<string, { loggedAtMs: number; failures: number }>();
  private readonly refusalsInARowByBrand = new Map<string | undefined, number>();

  constructor(
    private readonly metrics: Metrics,
    private readonly logger: Logger,
  ) {}

  /** Starts a wallet's counters at 0. Prometheus cannot see an increase in a series that begins above 0. */
  addWallet(brandId: string | null): void {
    const brand = brandLabel(brandId);
    this.metrics.walletSignatureRejections.inc(brand, 0);
    for (const kind of ['balance', ...WALLET_CALL_KINDS])
      for (const outcome of OUTCOMES) this.metrics.walletCalls.inc({ kind, outcome, ...brand }, 0);
  }

  record(call: CallSubject, reply: WalletReply, result: WalletResult): void {
    const { type: kind, brandId } = call;
    this.metrics.walletCalls.inc({ kind, outcome: result.outcome, ...brandLabel(brandId) });
    if (result.outcome === 'confirmed') {
      if (kind === 'debit') this.refusalsInARowByBrand.delete(brandId);
    } else if (result.outcome === 'refused') {
      this.recordRefusal(call, summariseReply(reply));
    } else if (result.lacksApplied) {
      this.logMissingApplied(call, summariseReply(reply));
    } else if (isSignatureRejected(reply)) {
      this.metrics.walletSignatureRejections.inc(brandLabel(brandId));
      this.warn(call, `rejected the signature of a ${kind} call`, summariseReply(reply));
    } else if (reply.status === null) {
      this.warn(call, `did not answer a ${kind} call`, reply.failure);
    } else {
      const cause = summariseReply(reply) + (isSuccess(reply) ? ' without an integer balance' : '');
      this.warn(call, `gave no clear answer to a ${kind} call`, cause);
    }
  }

  recordNotSent(call: CallSubject, cause: string): void {
    this.warn(call, `was not sent a ${call.type} call`, cause);
  }

  private recordRefusal(call: CallSubject, cause: string): void {
    if (call.type === 'balance') return;
    if (call.type !== 'debit') {
      this.warn(call, `refused a ${call.type}, which it must accept`, cause);
      return;
    }
    const inARow = (this.refusalsInARowByBrand.get(call.brandId) ?? 0) + 1;
    this.refusalsInARowByBrand.set(call.brandId, inARow);
    if (inARow >= SUSPICIOUS_REFUSALS)
      this.warn(call, `refused ${SUSPICIOUS_REFUSALS} or more debits in a row`, cause);
  }

  private logMissingApplied({ type: kind, brandId }: CallSubject, cause: string): void {
    const message = `${nameWallet(brandId)} answered with a balance but did not name the call, which confirms nothing. ${ADD_APPLIED}`;
    const failures = this.countUntilDue(message);
    if (failures > 0) this.logger.error(message, cause, { brandId, kind, cause, failures });
  }

  private warn({ type: kind, brandId }: CallSubject, event: string, cause: string): void {
    const message = `${nameWallet(brandId)} ${event}`;
    const failures = this.countUntilDue(message);
    if (failures > 0) this.logger.warn(message, { brandId, kind, cause, failures });
  }

  /** Counts a failure. If its line is due, this returns the failures since the line was last logged, and otherwise 0. */
  private countUntilDue(message: string): number {
    const nowMs = performance.now();
    const { loggedAtMs, failures } = this.lines.get(message) ?? { loggedAtMs: -Infinity, failures: 0 };
    const isDue = nowMs - loggedAtMs >= REPEAT_AFTER_MS;
    this.lines.set(
      message,
      isDue ? { loggedAtMs: nowMs, failures: 0 } : { loggedAtMs, failures: failures + 1 },
    );
    return isDue ? failures + 1 : 0;
  }
}
