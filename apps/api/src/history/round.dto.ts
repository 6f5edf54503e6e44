import { VOID_CAUSES, type VoidCause } from '#audit-log';
import { type Card, coupFromCards, type Winner, WINNERS } from '#baccarat';
import { earlierKey } from '#fair-shoe';
import { nodeHashes } from '#fair-shoe/node-hashes';
import { Bet } from './bet.dto.js';
import { ROUND_STATUSES, type RoundRow } from '#casino';
import type { CsvLayout } from '../platform/http/csv.js';
import { HistoryQuery } from '../platform/http/history-query.js';
import { Optional } from '../platform/http/input.js';
import * as kinds from '../platform/http/kinds.js';
import { Shown } from '../platform/http/shown.js';

class Hand {
  @Shown(kinds.arrayOf(kinds.card), { example: ['7H', 'AS'], description: 'Rank, then suit. `T` is ten.' })
  cards!: Card[];

  @Shown(kinds.integer(0, 9), { example: 8 }) total!: number;
}

class RoundResult {
  @Shown(Hand) player!: Hand;
  @Shown(Hand) banker!: Hand;
  @Shown(kinds.oneOf(WINNERS)) winner!: Winner;
  @Shown(kinds.flag) natural!: boolean;
}

class RoundProof {
  @Shown(kinds.hexKey, { description: 'With `clientSeed` it decides the cards.' }) key!: string;
  @Shown(kinds.hexKey, { description: "The SHA-256 of `key`: the round before's key, or the commitment." })
  previousKey!: string;

  @Shown(kinds.anyText) clientSeed!: string;
}

export class RoundVoid {
  @Shown(kinds.oneOf(VOID_CAUSES)) cause!: VoidCause;
  @Shown(kinds.anyText, { nullable: true }) by!: string | null;
  @Shown(kinds.anyText) reason!: string;
}

export class Round {
  @Shown(kinds.uuid) id!: string;
  @Shown(kinds.callerId) tableId!: string;
  @Shown(kinds.uuid) shoeId!: string;
  @Shown(kinds.integer(1, 128), { description: 'Within its shoe.' }) number!: number;
  @Shown(kinds.oneOf(ROUND_STATUSES)) status!: RoundRow['status'];
  @Shown(kinds.count) rulesVersion!: number;
  @Shown(kinds.flag) lastInShoe!: boolean;
  @Shown(kinds.instant) openedAt!: string;
  @Shown(kinds.instant, { nullable: true, description: 'On a timed table: no more bets.' }) closesAt!:
    string | null;
  @Shown(kinds.instant, { nullable: true }) finishedAt!: string | null;
  @Shown(RoundResult, { nullable: true }) result!: RoundResult | null;
  @Shown(RoundProof, { nullable: true }) proof!: RoundProof | null;
  @Shown(RoundVoid, { nullable: true }) void!: RoundVoid | null;
  @Shown([Bet], { optional: true, description: "In an account's history, and on a solo round read alone." })
  bets?: Bet[];
}

export function toRound(row: RoundRow): Round {
  const { id, tableId, shoeId, number, status, rulesVersion, lastInShoe, openedAt, closesAt } = row;
  const isOpen = status === 'open';
  return {
    id,
    tableId,
    shoeId,
    number,
    status,
    rulesVersion,
    lastInShoe,
    openedAt,
    closesAt,
    finishedAt: isOpen ? null : row.finishedAt,
    result: status === 'settled' ? coupFromCards(row.cards.split(' ') as Card[]) : null,
    proof: isOpen
      ? null
      : { key: row.key, previousKey: earlierKey(nodeHashes, row.key), clientSeed: row.clientSeed },
    void: status === 'void' ? { cause: row.voidCause, by: row.voidBy, reason: row.voidReason } : null,
  };
}

export class RoundQuery extends HistoryQuery {
  @Optional(kinds.uuid) shoeId?: string;
  @Optional(kinds.oneOf(ROUND_STATUSES)) status?: string;
  @Optional(kinds.oneOf(WINNERS)) winner?: string;
}

export const ROUND_CSV: CsvLayout<Round> = {
  name: 'rounds',
  header:
    'id,tableId,shoeId,number,status,rulesVersion,lastInShoe,openedAt,closesAt,finishedAt,playerCards,playerTotal,' +
    'bankerCards,bankerTotal,winner,natural,key,previousKey,clientSeed,voidCause,voidBy,voidReason',
  flatten: ({ result, proof, void: voided, ...round }) =>
    Object.assign(round, proof, {
      playerCards: result?.player.cards.join(' '),
      playerTotal: result?.player.total,
      bankerCards: result?.banker.cards.join(' '),
      bankerTotal: result?.banker.total,
      winner: result?.winner,
      natural: result?.natural,
      voidCause: voided?.cause,
      voidBy: voided?.by,
      voidReason: voided?.reason,
    }),
};
