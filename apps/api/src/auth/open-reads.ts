import type { Socket } from 'node:net';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { invalid, Refusal } from '#casino';
import { Loops } from '../background/loops.js';
import { Database } from '../database/database.js';
import { type ChangeCursor, readChanges } from '../database/seat-changes.js';
import type { Caller } from './caller.js';
import { findEndedCallers } from './ended-credentials.js';

// A revoked key can start a read for one more second. That second and these two times add up to less than two.
const CHECK_MS = 500;
const GRACE_MS = 300;

interface OpenRead {
  caller: Caller;
  reply: FastifyReply;
  socket: Socket;
  controller: AbortController;
  wasChecked: boolean;
}

/** The reason of an ordinary end is made once, because an error's stack is costly. Nobody is left to receive it. */
const CALLER_LEFT = invalid('request', 'was abandoned by its caller');

/** Ends every response that is still being made or sent when its key or token ends. */
@Injectable()
export class OpenReads {
  private readonly reads = new Set<OpenRead>();
  private cursor: ChangeCursor | undefined;

  constructor(
    private readonly database: Database,
    loops: Loops,
  ) {
    // Expiry has a loop of its own, so that it does not wait for the database.
    loops.add({
      name: 'Ending expired reads',
      pauseMs: CHECK_MS,
      step: () => this.endExpired(),
      stops: 'last',
    });
    loops.add({
      name: 'Ending revoked reads',
      pauseMs: CHECK_MS,
      step: () => this.endRevoked(),
      stops: 'last',
    });
  }

  /**
   * Returns a signal that is aborted when the caller leaves, or when its credential ends. Whoever makes the response
   * then has a moment to close it in its own way. After that the connection is reset.
   */
  add(caller: Caller, reply: FastifyReply): AbortSignal {
    const read = {
      caller,
      reply,
      socket: reply.request.socket,
      controller: new AbortController(),
      wasChecked: false,
    };
    this.reads.add(read);
    reply.raw.once('close', () => this.remove(read));
    return read.controller.signal;
  }

  private remove(read: OpenRead): void {
    this.reads.delete(read);
    if (!read.reply.raw.writableFinished) read.controller.abort(CALLER_LEFT);
  }

  private endExpired(): void {
    const nowMs = Date.now();
    for (const read of this.reads) {
      // A request that was pipelined behind another is not told that its connection has closed.
      if (read.socket.destroyed) this.remove(read);
      else if (read.caller.role === 'account' && read.caller.expiresAtMs <= nowMs) this.end(read);
    }
  }

  /** An account is read when one of its reads is new, and then only when it changes. So an idle stream costs nothing. */
  private async endRevoked(): Promise<void> {
    const reads = [...this.reads].filter(({ caller }) => caller.role === 'account' || caller.role === 'key');
    if (reads.length === 0) {
      this.cursor = undefined;
      return;
    }
    const { cursor, isComplete, accountIds } = await readChanges(this.database.query, this.cursor);
    const changedIds = new Set(accountIds);
    const newCallers = new Set(reads.filter(({ wasChecked }) => !wasChecked).map(({ caller }) => caller));
    const ended = await findEndedCallers(
      this.database.query,
      reads.map(({ caller }) => caller),
      (token) => !isComplete || changedIds.has(token.accountId) || newCallers.has(token),
    );
    this.cursor = cursor;
    for (const read of reads) {
      read.wasChecked = true;
      if (ended.has(read.caller)) this.end(read);
    }
  }

  private end(read: OpenRead): void {
    if (read.controller.signal.aborted) return;
    read.controller.abort(
      new Refusal('unauthenticated', 'The key or token ended while this was being answered.'),
    );
    // A reset, unlike a close, fails the transfer in any version of HTTP, and does not wait for a stalled client.
    setTimeout(() => this.reads.has(read) && read.socket.resetAndDestroy(), GRACE_MS).unref();
  }
}
