import { type Rules, totalStake } from '#baccarat';
import { toBet } from '../history/bet.dto.js';
import { type AccountRow, notFound, Refusal } from '#casino';
import { toRound } from '../history/round.dto.js';
import type { SeedVault } from '../store/seed-vault.js';
import { currentRules } from '../tables/rule-versions.js';
import { checkDebitStillPending, DebitIntent, debitIdOf, type Funding, fundStake } from '../wallet/debits.js';
import type { Command } from '../store/command.js';
import type { Draft } from '../store/draft.js';
import { checkStake, closeInWallet, onBehalf, settleBets, takeBets } from './bet-steps.js';
import type { PlayedRound, SoloPlay } from './play.dto.js';
import { beginRound, dealCards, endShoeIfDone, placeOf } from './round-steps.js';
import { outdatedBy } from './shoe-steps.js';
import { checkSeat, wrongMode } from './table-steps.js';

function checkPace(
  { now }: Draft,
  { lastSoloRoundAt }: AccountRow,
  { minRoundSeconds }: Rules,
): Refusal | undefined {
  if (minRoundSeconds === 0 || lastSoloRoundAt === null) return undefined;
  const retryAfterSeconds = Math.ceil(
    minRoundSeconds - (Date.parse(now) - Date.parse(lastSoloRoundAt)) / 1000,
  );
  if (retryAfterSeconds <= 0) return undefined;
  const detail = `This table keeps ${minRoundSeconds} s between rounds. Wait ${retryAfterSeconds} s.`;
  return new Refusal('round-too-soon', detail, { retryAfterSeconds });
}

/** Bets, deals and settles at once. `accountId` is whose shoe the caller takes it to be. */
export function playSolo(
  vault: SeedVault,
  shoeId: string,
  accountId: string | undefined,
  { bets: wagers, clientSeed = '' }: SoloPlay,
  funding: Funding,
): Command<PlayedRound | DebitIntent> {
  return {
    request: ['play-solo', shoeId, wagers, clientSeed],
    needs: { shoeId, accountId, debitId: debitIdOf(funding) },
    decide(draft) {
      const shoe = draft.find('shoe', shoeId);
      if (shoe?.accountId === null) return wrongMode(draft.get('game_table', shoe.tableId));
      if (!shoe || shoe.accountId !== accountId) return notFound('shoe', shoeId);

      const table = draft.get('game_table', shoe.tableId);
      const account = draft.get('account', accountId);
      const rules = currentRules(draft, table);
      const isFinished = shoe.status === 'finished' || outdatedBy(draft, shoe);
      const refusal =
        checkDebitStillPending(draft, funding) ??
        checkSeat(table, account) ??
        (isFinished
          ? new Refusal('shoe-finished', 'This shoe is finished. Start another with POST /v1/shoes.')
          : undefined) ??
        checkStake(account, rules, shoe.rounds + 1, [], wagers) ??
        checkPace(draft, account, rules);
      if (refusal) return refusal;

      const funded = fundStake(draft, funding, account, { amount: totalStake(wagers), tableId: table.id });
      if (funded instanceof Refusal || funded instanceof DebitIntent) return funded;

      const open = beginRound(draft, shoeId, funded.debit?.roundId ?? draft.newId(), null);
      const { bets, ledger } = takeBets(draft, open, account, wagers, funded.debit?.id ?? null);
      const { round, coup, cards } = dealCards(draft, vault, open, clientSeed);
      const settled = settleBets(draft, round, accountId, bets, coup);
      closeInWallet(draft, bets, settled.total);
      draft.record('solo-round', {
        accountId,
        ...placeOf(round),
        key: round.key,
        clientSeed,
        cards,
        winner: coup.winner,
        bets: settled.logged,
        ledger: [...ledger, ...settled.ledger],
        ...onBehalf(draft),
      });
      endShoeIfDone(draft, vault, round);

      const { balance } = draft.update('account', accountId, { lastSoloRoundAt: draft.now });
      return {
        round: toRound(round),
        bets: bets.map((bet, place) => toBet(bet, settled.settlements[place])),
        balance: balance ?? funded.walletBalance,
      };
    },
  };
}
