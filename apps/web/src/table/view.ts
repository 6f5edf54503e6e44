import { useMemo } from 'preact/hooks';
import type { Bet, Roads, Round, Seat, Table } from '#client';
import { roadsOf, type Rules, rulesIn } from '#client/rules';

/** The account that sits at the table. The balance is null while a casino's wallet has not reported it. */
export type SeatAccount = Seat['account'] & Pick<Seat, 'balance'>;

/** A finished round, with the account's bets in it. */
export interface Hand {
  round: Round;
  bets: Bet[];
}

/** The seat, arranged for drawing. The page never modifies it. */
export interface View {
  table: Table;
  /**
   * The current round's rules, with the limits for the account's currency. Undefined if they do not accept that
   * currency.
   */
  rules: Rules | undefined;
  rulesVersion: number;
  /** False if the table's newest rules, which apply from the next round, do not accept the account's currency. */
  keepsCurrency: boolean;
  /** The place in its shoe of the round that a bet would be in. */
  number: number;
  open: Round | undefined;
  /** When a timed table is due to open its next round. */
  nextRoundAt: string | null;
  /** The account's standing bets in the open round. */
  held: Bet[];
  totals: NonNullable<Seat['totals']> | undefined;
  last: Hand | undefined;
  /** The last hand on which the account had a stake, however many have followed. */
  lastOwn: Hand | undefined;
  hasShoeEnded: boolean;
  roads: Roads | undefined;
}

export const handOf = (round: Round): Hand => ({ round, bets: round.bets ?? [] });

export function useView(seat: Seat, lastOwn: Hand | undefined): View {
  const { table, account, shoe, round, lastRound, winners } = seat;
  const roads = useMemo(() => roadsOf(winners), [winners]);
  return {
    table,
    rules: seat.rules ?? undefined,
    rulesVersion: seat.rulesVersion,
    keepsCurrency: rulesIn(table.rules, table.currency, account.currency) !== undefined,
    number:
      round?.number ?? (lastRound && lastRound.shoeId === shoe?.id ? lastRound.number : winners.length) + 1,
    open: round ?? undefined,
    nextRoundAt: seat.nextRoundAt,
    held: round?.bets?.filter(({ status }) => status === 'open') ?? [],
    totals: seat.totals ?? undefined,
    last: lastRound ? handOf(lastRound) : undefined,
    lastOwn,
    hasShoeEnded: lastRound !== null && lastRound.shoeId !== shoe?.id,
    roads,
  };
}
