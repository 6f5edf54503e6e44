import { Injectable } from '@nestjs/common';
import { consistencySpans, inclusionSpans, type Span } from '#audit-log';
import { invalid } from '#casino';
import { checkNotArchived } from '../auth/archived-rows.js';
import { Reader } from '../auth/reader.js';
import type { ArchiveCut } from '../database/archive-cut.js';
import { readArchiveState } from '../database/archive-state.js';
import { Database } from '../database/database.js';
import { periodOf } from '../http/paging.js';
import { Secrets } from '../secrets/secrets.js';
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
import { breakIfArchived } from './break-if-archived.js';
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
  private readonly reader: Reader;

  constructor(
    private readonly database: Database,
    secrets: Secrets,
  ) {
    this.logKey = new LogKey(secrets);
    this.log = new LogReader(database.replica);
    this.reader = Reader.of(database, null).forExport();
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
    return this.reader.atCut(async (cut) => {
      const wanted = { from: cut.startOf(period), to: period.to, sinceSize: query.sinceSize };
      const lines = await exportPeriod(this.log, wanted, await this.readFirstIndex(cut));
      return breakIfArchived(this.log.prisma, wanted.from, lines);
    });
  }

  listEntries(query: EntriesQuery): Promise<LogEntries> {
    const { from, to } = periodOf(query);
    return this.reader.atCut(async (cut) => {
      await checkNotArchived(this.reader, cut, 'round', query.roundId);
      const entries = await this.findEntries(query, await this.findStart(query, { from, to }, cut));
      const data = entries.map((entry) => ({ index: entry.index, record: recordOf(entry) }));
      return {
        data: to ? data.filter(({ record }) => record.loggedAt < to.toISOString()) : data,
        archivedBefore: cut.archivedBefore,
      };
    });
  }

  /** Returns the lowest index to list. Refuses a query that asks for archived records. */
  private async findStart(
    { start, roundId }: EntriesQuery,
    period: { from?: Date; to?: Date },
    cut: ArchiveCut,
  ): Promise<number> {
    const from = cut.startOf(period);
    // A round that was open at the cut has kept its earlier records too.
    if (!from || (roundId && !period.from)) return start ?? 0;
    const firstIndex = await this.readFirstIndex(cut);
    if (start !== undefined && !period.from) {
      if (start < firstIndex) throw cut.refusal(`The oldest record that can be listed is ${firstIndex}.`);
      return start;
    }
    return Math.max(
      await this.log.firstIndexFrom(from, (await this.log.head()).size, firstIndex),
      start ?? 0,
    );
  }

  /** Returns the index from which the database has the log without a gap. */
  private async readFirstIndex(cut: ArchiveCut): Promise<number> {
    return cut.time ? (await readArchiveState(this.log.prisma)).firstIndex : 0;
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
