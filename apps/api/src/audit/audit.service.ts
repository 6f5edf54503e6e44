import { Injectable } from '@nestjs/common';
import { consistencySpans, inclusionSpans, type Span } from '#audit-log';
import { invalid } from '#casino';
import { type ArchiveState, readArchiveState } from '../database/archive-state.js';
import { Database } from '../database/database.js';
import { periodOf } from '../http/paging.js';
import { Secrets } from '../secrets/secrets.js';
import { archived, breakIfArchived, checkRoundIsKept, readAtOneCut, startOfPeriod } from './archive-cut.js';
import {
  type AuditArchive,
  type AuditKey,
  type ConsistencyQuery,
  DEFAULT_ENTRIES,
  type EntriesQuery,
  type ExportQuery,
  type InclusionQuery,
  type LogEntries,
  type MerkleProof,
} from './audit.dto.js';
import { checkSize } from './export-format.js';
import { exportPeriod } from './export-period.js';
import { LogKey } from './log-key.js';
import { LogReader, recordOf, type StoredEntry } from './log-reader.js';
import { readHashes } from './merkle-proofs.js';

/** Reads the audit log for auditors. Only the `Sequencer` appends to it. */
@Injectable()
export class AuditService {
  private readonly logKey: LogKey;
  /** Checkpoints are read from the replica too, so that none is newer than the proofs and exports. */
  private readonly log: LogReader;

  constructor(
    private readonly database: Database,
    secrets: Secrets,
  ) {
    this.logKey = new LogKey(secrets);
    this.log = new LogReader(database.replica);
  }

  async readKey(): Promise<AuditKey> {
    const { origin } = await new LogReader(this.database.prisma).head();
    return { origin, verifierKey: this.logKey.verifierKeyFor(origin) };
  }

  async readCheckpoint(): Promise<string> {
    return (await this.log.head()).checkpoint;
  }

  async readArchive(): Promise<AuditArchive> {
    const { archivedBefore } = await readArchiveState(this.log.prisma);
    return { archivedBefore: archivedBefore?.toISOString() ?? null };
  }

  async proveInclusion({ index, size }: InclusionQuery): Promise<MerkleProof> {
    checkSize('size', size, await this.log.head());
    if (index >= size) throw invalid('index', 'must be less than size');
    return this.proofOf(inclusionSpans(index, size));
  }

  async proveConsistency({ oldSize, newSize }: ConsistencyQuery): Promise<MerkleProof> {
    checkSize('newSize', newSize, await this.log.head());
    if (oldSize > newSize) throw invalid('oldSize', 'must not be more than newSize');
    return this.proofOf(consistencySpans(oldSize, newSize));
  }

  export(query: ExportQuery): Promise<AsyncIterable<string>> {
    const period = periodOf(query);
    return readAtOneCut(this.log.prisma, async (cut) => {
      const from = startOfPeriod(period, cut);
      const wanted = { from, to: period.to, sinceSize: query.sinceSize };
      return breakIfArchived(this.log.prisma, from, await exportPeriod(this.log, wanted, cut.firstIndex));
    });
  }

  listEntries(query: EntriesQuery): Promise<LogEntries> {
    const { from, to } = periodOf(query);
    return readAtOneCut(this.log.prisma, async (cut) => {
      const entries = await this.findEntries(query, await this.findStart(query, { from, to }, cut));
      const data = entries.map((entry) => ({ index: entry.index, record: recordOf(entry) }));
      return {
        data: to ? data.filter(({ record }) => record.loggedAt < to.toISOString()) : data,
        archivedBefore: cut.archivedBefore?.toISOString() ?? null,
      };
    });
  }

  /** Returns the lowest index to list. Refuses a query that asks for archived records. */
  private async findStart(
    { start, roundId }: EntriesQuery,
    period: { from?: Date; to?: Date },
    cut: ArchiveState,
  ): Promise<number> {
    const { archivedBefore, firstIndex } = cut;
    const from = startOfPeriod(period, cut);
    if (archivedBefore && roundId) {
      const where = { id: roundId };
      const round = await this.log.prisma.round.findUnique({ where, select: { finishedAt: true } });
      checkRoundIsKept(roundId, round, archivedBefore);
      // A round that was open at the cut has kept its earlier records too.
      if (!period.from) return start ?? 0;
    }
    if (archivedBefore && !period.from && start !== undefined) {
      if (start >= firstIndex) return start;
      throw archived(`The oldest record that can be listed is ${firstIndex}.`, archivedBefore);
    }
    const first = from ? await this.log.firstIndexFrom(from, (await this.log.head()).size, firstIndex) : 0;
    return Math.max(first, start ?? 0);
  }

  private async findEntries(query: EntriesQuery, start: number): Promise<StoredEntry[]> {
    const { limit = DEFAULT_ENTRIES, type, roundId, accountId } = query;
    if (accountId && !roundId) return this.log.entriesOfAccount(accountId, start, limit, type);

    // Prisma's `contains` is LIKE, in which _ stands for any character.
    const record = accountId ? { contains: `"accountId":"${accountId.replaceAll('_', '\\_')}"` } : undefined;
    const entries = await this.log.entries(
      { index: { gte: start }, type, subjectId: roundId, record },
      limit,
    );
    // `subjectId` also holds the ids of shoes, whose records must not match a `roundId`.
    return roundId ? entries.filter((entry) => 'roundId' in recordOf(entry)) : entries;
  }

  private async proofOf(spans: Span[]): Promise<MerkleProof> {
    const [hashes = []] = await readHashes(this.log, [spans]);
    return { hashes };
  }
}
