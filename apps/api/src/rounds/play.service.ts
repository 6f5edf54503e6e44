import { Injectable } from '@nestjs/common';
import {
  type BetRow,
  cancelBet,
  type Command,
  dealRound,
  finishShoe,
  invalid,
  openRound,
  placeBets,
  playSolo,
  type RoundRow,
  type ShoeRow,
  startSoloShoe,
  voidRound,
} from '#casino';
import { type Bet, toBet } from '../bets/bet.dto.js';
import { readRound } from './read-rounds.js';
import { type Round, toRound } from './round.dto.js';
import { type Shoe, toShoe } from '../shoes/shoe.dto.js';
import { checkAllowed } from '../auth/access.guard.js';
import { accountOf, brandOf, type Sender } from '../auth/caller.js';
import { Reader } from '../auth/reader.js';
import { BETTORS } from '../auth/route.js';
import { accountFilter } from '../auth/row-visibility.js';
import { Database } from '../database/database.js';
import { type Done, rowsIn } from '../writes/job.js';
import { Writer } from '../writes/writer.js';
import { Wallet } from '../wallet/wallet.js';
import type { NewShoe, PlacedBets, PlayedRound, SharedPlay, SoloPlay } from './play.dto.js';

const betIn = ({ state }: Done, bet: BetRow): Bet => toBet(bet, state.find('settlement', bet.id));

const storedBet = (bet: Bet): Bet => ({ ...bet, sessionId: bet.sessionId ?? null });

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

  async startShoe({ tableId, accountId: named }: NewShoe, sender: Sender): Promise<Shoe> {
    const accountId = await this.accountOf(sender, named);
    return this.answerShoe(startSoloShoe({ tableId, accountId }), sender, ['start-shoe', tableId, accountId]);
  }

  async finishShoe(id: string, reason: string | null, sender: Sender): Promise<Shoe> {
    const shoe = await this.readerOf(sender).get('shoe', { id });
    checkAllowed(sender.caller, BETTORS, [shoe.accountId === null ? 'tables' : 'play']);
    return this.answerShoe(finishShoe(shoe, reason), sender, ['finish-shoe', id, reason]);
  }

  async playSolo(
    shoeId: string,
    { bets, clientSeed = '', rulesVersion }: SoloPlay,
    sender: Sender,
  ): Promise<PlayedRound> {
    // A shared table's shoe has no owner, and the decision says what to do with it instead.
    const reader = this.readerOf(sender);
    const accountId = accountOf(sender.caller) ?? (await reader.get('shoe', { id: shoeId })).accountId ?? '';
    return this.wallet.stake<PlayedRound>(
      playSolo(shoeId, accountId, bets, clientSeed, rulesVersion),
      sender,
      {
        request: ['play-solo', shoeId, bets, clientSeed, ...(rulesVersion ? [rulesVersion] : [])],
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
      },
    );
  }

  openRound(tableId: string, sender: Sender): Promise<Round> {
    return this.answerRound(openRound(tableId), sender, ['open-round', tableId]);
  }

  async dealRound(id: string, sender: Sender): Promise<Round> {
    const round = await this.readerOf(sender).get('round', { id });
    return this.answerRound(dealRound(round), sender, ['deal-round', id]);
  }

  async voidRound(id: string, reason: string, sender: Sender): Promise<Round> {
    const round = await this.readerOf(sender).get('round', { id });
    return this.answerRound(voidRound(round, reason), sender, ['void-round', id, reason]);
  }

  async placeBets(
    roundId: string,
    { accountId: named, bets }: SharedPlay,
    sender: Sender,
  ): Promise<PlacedBets> {
    const accountId = await this.accountOf(sender, named);
    if (brandOf(sender.caller)) await this.readerOf(sender).get('round', { id: roundId });
    return this.wallet.stake(placeBets(roundId, accountId, bets), sender, {
      request: ['place-bets', roundId, accountId, bets],
      answer: (done, walletBalance) => placedBets(done, accountId, walletBalance),
      memo: { rebuild: (stored: PlacedBets) => ({ ...stored, bets: stored.bets.map(storedBet) }) },
    });
  }

  async cancelBet(id: string, sender: Sender): Promise<Bet> {
    return this.writer.answer(cancelBet(await this.readerOf(sender).get('bet', { id })), sender, {
      request: ['cancel-bet', id],
      answer: (done) => betIn(done, done.state.get('bet', id)),
      memo: { rebuild: storedBet },
    });
  }

  private readerOf({ caller }: Sender): Reader {
    return Reader.of(this.database, caller);
  }

  /** Returns the account in whose name a request is made. A brand's key is told of no other brand's. */
  private async accountOf(sender: Sender, named: string | undefined): Promise<string> {
    const id = accountFilter(sender.caller, named);
    if (id === undefined) throw invalid('accountId', 'is missing. Only a token may leave it out');
    if (brandOf(sender.caller)) await this.readerOf(sender).get('account', { id });
    return id;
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
      memo: { rebuild: (stored: Round) => ({ ...stored, beacon: stored.beacon ?? null }) },
    });
  }
}
