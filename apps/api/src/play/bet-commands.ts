import { checkCombination, totalStake, type Wager } from '#baccarat';
import { type Bet, toBet } from '../history/bet.dto.js';
import { notFound, Refusal } from '#casino';
import { checkDebitStillPending, DebitIntent, debitIdOf, type Funding, fundStake } from '../wallet/debits.js';
import { oweRefund } from '../wallet/owed-calls.js';
import type { Command } from '../store/command.js';
import {
  checkStake,
  onBehalf,
  rulesOfRound,
  settleBets,
  stillOpen,
  takeBets,
  toLoggedBet,
} from './bet-steps.js';
import type { PlacedBets } from './play.dto.js';
import { checkBettingOpen } from './shared-round-steps.js';
import { checkSeat, wrongMode } from './table-steps.js';

export function placeBets(
  roundId: string,
  accountId: string,
  wagers: Wager[],
  funding: Funding,
): Command<PlacedBets | DebitIntent> {
  return {
    request: ['place-bets', roundId, accountId, wagers],
    needs: { roundId, accountId, debitId: debitIdOf(funding) },
    decide(draft) {
      const round = draft.find('round', roundId);
      const account = draft.find('account', accountId);
      // Only an operator may learn that another account's solo round exists.
      const isHidden = draft.by === null && (round?.accountId ?? accountId) !== accountId;
      if (!round || isHidden) return notFound('round', roundId);
      if (!account) return notFound('account', accountId);

      const { tableId } = round;
      const table = draft.get('game_table', tableId);
      if (table.mode === 'solo') return wrongMode(table);
      const refusal =
        checkDebitStillPending(draft, funding) ??
        checkBettingOpen(draft, round) ??
        checkSeat(table, account) ??
        checkStake(
          account,
          rulesOfRound(draft, round),
          round.number,
          draft.betsOf(roundId, accountId),
          wagers,
        );
      if (refusal) return refusal;

      const funded = fundStake(draft, funding, account, { amount: totalStake(wagers), tableId, roundId });
      if (funded instanceof Refusal || funded instanceof DebitIntent) return funded;

      const { bets, ledger } = takeBets(draft, round, account, wagers, funded.debit?.id ?? null);
      draft.record('bets-placed', {
        roundId,
        tableId,
        accountId,
        bets: bets.map(toLoggedBet),
        ledger,
        ...onBehalf(draft),
      });
      const { balance } = draft.get('account', accountId);
      return { bets: bets.map((bet) => toBet(bet)), balance: balance ?? funded.walletBalance };
    },
  };
}

export function cancelBet({
  id,
  roundId,
  accountId,
}: Pick<Bet, 'id' | 'roundId' | 'accountId'>): Command<Bet> {
  return {
    request: ['cancel-bet', id],
    needs: { roundId, accountId },
    decide(draft) {
      const round = draft.get('round', roundId);
      const held = stillOpen(draft.betsOf(roundId, accountId));
      const bet = held.find((each) => each.id === id);
      if (!bet)
        return new Refusal('bet-finished', 'This bet is settled or refunded already. Read it to see which.');
      const closed = checkBettingOpen(draft, round);
      if (closed) return closed;
      const broken = checkCombination(
        rulesOfRound(draft, round),
        held.filter((each) => each !== bet),
      );
      if (broken) return new Refusal(broken.code, `${broken.detail} Cancel the side bets first.`);

      const { settlements, ledger } = settleBets(draft, round, accountId, [bet], 'cancel');
      draft.record('bet-cancelled', {
        roundId,
        tableId: round.tableId,
        accountId,
        bets: [toLoggedBet(bet)],
        ledger,
        ...onBehalf(draft),
      });
      if (bet.debitId) oweRefund(draft, id, { ...bet, debitIds: [bet.debitId] });
      return toBet(bet, settlements[0]);
    },
  };
}
