import { Injectable } from '@nestjs/common';
import {
  type BetRow,
  cancelBet,
  type Command,
  finishRound,
  finishShoe,
  openRound,
  placeBets,
  playSolo,
  type RoundRow,
  type ShoeRow,
  startSoloShoe,
} from '#casino';
import { type Bet, toBet } from '../history/bet.dto.js';
import { readBet } from '../history/read-bets.js';
import { readRound } from '../history/read-rounds.js';
import { readShoe } from '../history/read-shoes.js';
import { type Round, toRound } from '../history/round.dto.js';
import { type Shoe, toShoe } from '../history/shoe.dto.js';
import { accountActing, accountOf, type Sender } from '../platform/access/caller.js';
import { Reader } from '../platform/access/reader.js';
import { Database } from '../store/database.js';
import { type Done, rowsIn } from '../store/job.js';
import { Writer } from '../store/writer.js';
import { Wallet } from '../wallet/wallet.js';
import type { NewShoe, PlacedBets, PlayedRound, SharedPlay, SoloPlay } from './play.dto.js';

const betIn = ({ state }: Done, bet: BetRow): Bet => toBet(bet, state.find('settlement', bet.id));

function placedBets(done: Done, accountId: string, walletBalance: number | null): PlacedBets {
  const bets = rowsIn(done, 'bet').map((bet) => betIn(done, bet));
  return { bets, balance: done.state.get('account', accountId).balance ?? walletBalance };
}

@Injectable()
export class PlayService {
  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly wallet: Wallet,
  ) {}

  startShoe({ tableId, accountId: named }: NewShoe, sender: Sender): Promise<Shoe> {
    const accountId = accountActing(sender.caller, named);
    return this.answerShoe(startSoloShoe({ tableId, accountId }), sender, ['start-shoe', tableId, accountId]);
  }

  async finishShoe(id: string, reason: string | null, sender: Sender): Promise<Shoe> {
    const shoe = await readShoe(Reader.of(this.database, sender.caller), id);
    return this.answerShoe(finishShoe(shoe, reason), sender, ['finish-shoe', id, reason]);
  }

  async playSolo(shoeId: string, { bets, clientSeed = '' }: SoloPlay, sender: Sender): Promise<PlayedRound> {
    // A shared table's shoe has no owner, and the decision says what to do with it instead.
    const reader = Reader.of(this.database, sender.caller);
    const accountId = accountOf(sender.caller) ?? (await readShoe(reader, shoeId)).accountId ?? '';
    return this.wallet.stake<PlayedRound>(playSolo(shoeId, accountId, bets, clientSeed), sender, {
      request: ['play-solo', shoeId, bets, clientSeed],
      answer: (done, walletBalance) => ({
        round: toRound(rowsIn(done, 'round')[0] as RoundRow),
        ...placedBets(done, accountId, walletBalance),
      }),
      // A solo round's rows never change, so a repeat needs only its id and the balance of the time.
      memo: {
        shorten: ({ round, balance }) => [round.id, balance],
        async rebuild([roundId, balance]: [string, number | null]) {
          const { bets: played = [], ...round } = await readRound(reader, roundId);
          return { round, bets: played, balance };
        },
      },
    });
  }

  openRound(tableId: string, sender: Sender): Promise<Round> {
    return this.answerRound(openRound(tableId), sender, ['open-round', tableId]);
  }

  /** Deals the round, or with a reason voids it. */
  async finishRound(id: string, reason: string | null, sender: Sender): Promise<Round> {
    const round = await readRound(Reader.of(this.database, sender.caller), id);
    return this.answerRound(
      finishRound(round, reason),
      sender,
      reason === null ? ['deal-round', id] : ['void-round', id, reason],
    );
  }

  placeBets(roundId: string, { accountId: named, bets }: SharedPlay, sender: Sender): Promise<PlacedBets> {
    const accountId = accountActing(sender.caller, named);
    return this.wallet.stake(placeBets(roundId, accountId, bets), sender, {
      request: ['place-bets', roundId, accountId, bets],
      answer: (done, walletBalance) => placedBets(done, accountId, walletBalance),
    });
  }

  async cancelBet(id: string, sender: Sender): Promise<Bet> {
    return this.writer.answer(cancelBet(await readBet(Reader.of(this.database, sender.caller), id)), sender, {
      request: ['cancel-bet', id],
      answer: (done) => betIn(done, done.state.get('bet', id)),
    });
  }

  private answerShoe(command: Command, sender: Sender, request: unknown[]): Promise<Shoe> {
    return this.writer.answer(command, sender, {
      request,
      answer: (done) => toShoe(rowsIn(done, 'shoe').at(-1) as ShoeRow),
    });
  }

  private answerRound(command: Command, sender: Sender, request: unknown[]): Promise<Round> {
    return this.writer.answer(command, sender, {
      request,
      answer: (done) => toRound(rowsIn(done, 'round').at(-1) as RoundRow),
    });
  }
}
