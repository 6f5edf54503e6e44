import { Injectable } from '@nestjs/common';
import { brandOf, type Caller } from '../auth/caller.js';
import { Reader } from '../auth/reader.js';
import { resolveBrandId } from '../auth/row-visibility.js';
import { Database } from '../database/database.js';
import { Writer } from '../writes/writer.js';
import type { RetriedCalls, WalletRetry } from './wallet-retry.dto.js';

const TIMEOUT_MS = 20_000;

// This matches the index of retries. For a call in flight, "dueAt" is the end of its lease, which must not be cut short.
const STUCK = `status = 'pending' AND kind <> 'debit' AND attempts > 0 AND "heldAt" IS NULL
  AND coalesce("brandId", '') = $1 AND NOT "inFlight"`;

const COUNT_STUCK = `SELECT count(*)::integer AS retried FROM wallet_transaction WHERE ${STUCK}`;

// A call that is locked is being sent or resolved.
const MAKE_DUE = `
  UPDATE wallet_transaction SET "dueAt" = now() WHERE id = ANY(ARRAY(
    SELECT id FROM wallet_transaction WHERE ${STUCK} AND "dueAt" > now() FOR NO KEY UPDATE SKIP LOCKED))`;

/** Cuts short the delay before the next attempt of a wallet's calls. The dispatchers then send them. */
@Injectable()
export class WalletRetriesService {
  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
  ) {}

  /** The response is stored first, so a repeat finishes what an interrupted request began. */
  async retry(body: WalletRetry, caller: Caller): Promise<RetriedCalls> {
    const brandId = resolveBrandId(caller, body.brandId);
    if (brandId && !brandOf(caller)) await Reader.of(this.database, caller).get('brand', { id: brandId });
    const wallet = [brandId ?? ''];
    const [stuck] = await this.database.read<RetriedCalls>(COUNT_STUCK, wallet);
    const response = await this.writer.execute({ needs: { of: 'registry' }, decide: () => [] }, caller, {
      fingerprint: ['retry-transactions', brandId],
      toResponse: () => stuck as RetriedCalls,
    });
    await this.database.write(TIMEOUT_MS, (query) => query(MAKE_DUE, wallet));
    return response;
  }
}
