import { setTimeout as sleep } from 'node:timers/promises';
import type { Cluster } from '../cluster/cluster.js';
import { logProgress } from '../support/log-progress.js';
import { ArchiveCommands } from './archive-commands.js';
import type { Actor, Workload } from './workload.js';

const YOUNGEST_CUT_MS = 2000;
const OLDEST_CUT_MS = 60_000;

/** Without faults, an archiving and a restore take two moves. One may be under way, and a restore may find nothing. */
const MOVES_FOR_BOTH = 8;

const MOVES = ['restore', 'killed archive', 'two at once', 'killed restore', 'archive'] as const;

type Move = (typeof MOVES)[number];

/** Archives and restores history while the others play. */
export class Archivist {
  private readonly commands: ArchiveCommands;
  private readonly actor: Actor;
  /** The cut after the latest move that finished, or null if all history was in the database. */
  private cutMs: number | null = null;
  private movesLeft: Move[] = [];
  private movesMade = 0;
  private startedAtMs = 0;
  private isPlaying = true;

  constructor(
    private readonly cluster: Cluster,
    private readonly workload: Workload,
  ) {
    this.commands = new ArchiveCommands(cluster, workload);
    this.actor = workload.actor('archivist');
  }

  /** Plays for as long as the others do, since any of them may wait for a restore. */
  async playBeside(others: Promise<unknown>): Promise<void> {
    this.startedAtMs = Date.now();
    try {
      await Promise.all([this.play(), others.finally(() => (this.isPlaying = false))]);
    } finally {
      logProgress(`The archivist: ${this.commands.done.toString()}`);
    }
  }

  /** Resolves once history has been both deleted and restored in mid-play. It counts moves, so a slow machine has time. */
  async untilBothDone(): Promise<void> {
    const { done } = this.commands;
    const areBothDone = (): boolean => done.of('records deleted') > 0 && done.of('records restored') > 0;
    const lastMove = this.movesMade + MOVES_FOR_BOTH;
    while (!areBothDone() && this.movesMade < lastMove && this.workload.isOpen) await sleep(50);
    if (!areBothDone())
      this.cluster.findings.add(
        'The run left something untried',
        'No history both deleted and restored in play',
      );
  }

  /** Call this when no fault is under way. Throws unless the cut ends up at that time. */
  async archiveBefore(beforeMs: number): Promise<void> {
    await this.commands.archive(beforeMs);
    await this.expectCut(beforeMs);
  }

  /** Archives all but the last seconds of play, which is also past every earlier cut. Returns the cut. */
  async archiveMost(): Promise<number> {
    const cutMs = this.workload.close() - YOUNGEST_CUT_MS;
    await this.archiveBefore(cutMs);
    await this.workload.oldHands.repeatAround(cutMs, this.actor.random);
    return cutMs;
  }

  async restoreAll(): Promise<void> {
    await this.commands.restore(0);
    await this.expectCut(null);
  }

  private async play(): Promise<void> {
    const { random } = this.actor;
    const { archived } = this.workload.network;
    while (await this.pause()) {
      const { wantedSinceMs } = archived;
      archived.wantedSinceMs = undefined;
      const isFinished = await (wantedSinceMs === undefined
        ? this.make(this.chooseMove())
        : this.commands.restore(wantedSinceMs));
      this.movesMade++;
      if (!isFinished) continue;
      this.cutMs = await this.readCut();
      await this.workload.oldHands.repeatAround(this.cutMs ?? 0, random);
    }
  }

  /** Rests, unless a client waits for a restore. Once play is closed, it rests for good. Returns whether others still play. */
  private async pause(): Promise<boolean> {
    const untilMs = Date.now() + this.actor.random.between(1000, 5000);
    const { archived } = this.workload.network;
    const isDue = (): boolean =>
      archived.wantedSinceMs !== undefined || (this.workload.isOpen && Date.now() >= untilMs);
    while (this.isPlaying && !isDue()) await sleep(50);
    return this.isPlaying;
  }

  /** Returns whether every command of the move finished, so that the cut is at rest. */
  private async make(move: Move): Promise<boolean> {
    const { random } = this.actor;
    const killAt = move.startsWith('killed') ? random.between(0, 100) / 100 : undefined;
    const archive = (): Promise<boolean> => this.commands.archive(this.chooseCut(), killAt);
    const restore = (): Promise<boolean> => this.commands.restore(this.chooseEarlierCut(), killAt);
    if (move !== 'two at once') return move.endsWith('restore') ? restore() : archive();
    return (await Promise.all([archive(), random.pick([archive, restore])()])).every(Boolean);
  }

  /** It first makes sure of one archiving and one restore. Then every move occurs once before any is repeated. */
  private chooseMove(): Move {
    const { done } = this.commands;
    if (this.cutMs === null || done.of('records deleted') === 0) return 'archive';
    if (done.of('records restored') === 0) return 'restore';
    if (this.movesLeft.length === 0) this.movesLeft = this.actor.random.shuffled(MOVES);
    return this.movesLeft.pop() as Move;
  }

  private chooseCut(): number {
    const oldestMs = Math.min(Date.now() - (this.cutMs ?? this.startedAtMs), OLDEST_CUT_MS);
    return (
      Date.now() - this.actor.random.between(YOUNGEST_CUT_MS, Math.max(oldestMs - 1000, YOUNGEST_CUT_MS))
    );
  }

  /** It can be before play began, which may bring back everything. */
  private chooseEarlierCut(): number {
    const cutMs = this.cutMs ?? Date.now();
    const furthestMs = Math.min(cutMs - this.startedAtMs + 5000, OLDEST_CUT_MS);
    return cutMs - this.actor.random.between(1000, furthestMs);
  }

  private async readCut(): Promise<number | null> {
    const { archivedBefore } = await this.actor.client.read<{ archivedBefore: string | null }>(
      '/audit/archive',
    );
    return archivedBefore === null ? null : Date.parse(archivedBefore);
  }

  private async expectCut(expectedMs: number | null): Promise<void> {
    const foundMs = await this.readCut();
    if (foundMs !== expectedMs)
      throw new Error(`The archive's cut is at ${String(foundMs)} ms, and not at ${String(expectedMs)} ms.`);
  }
}
