import type { Bet, Roads, Round, Shoe, Table, Verification } from '#client';
import type { Wager } from '#client/rules';

export interface Outcome {
  round: Round;
  bets: Bet[];
  verification: Verification;
}

export interface TableState {
  table: Table;
  /** Null when the money is in the casino's own wallet. */
  balance: number | null;
  /** Chips that are on the felt and not yet sent, one entry for each, so that they can be undone. */
  chips: Wager[];
  /** What was sent last, for Repeat. */
  lastChips: Wager[];
  /** `doubt`: a bet was sent, and the page is still asking what became of it. */
  sending: 'no' | 'yes' | 'doubt';
  outcome: Outcome | null;
  /** How many of the outcome's cards are shown. Infinity once the result is too. */
  dealt: number;
  /** Stays until it is dismissed, however many good hands follow. */
  failure: Outcome | null;
  roads: Roads | null;
  message: string | null;
  isConnected: boolean;
  // The rest is for shared tables.
  shoe: Shoe | null;
  openRound: Round | null;
  /** The account's accepted bets in the open round. */
  held: Bet[];
  /** The service's clock less the browser's. */
  clockOffsetMs: number;
}

export class Store {
  state: TableState;
  onChange: (state: TableState) => void = () => undefined;

  constructor(table: Table, balance: number | null) {
    this.state = {
      table,
      balance,
      chips: [],
      lastChips: [],
      sending: 'no',
      outcome: null,
      dealt: Infinity,
      failure: null,
      roads: null,
      message: null,
      isConnected: table.mode === 'solo',
      shoe: null,
      openRound: null,
      held: [],
      clockOffsetMs: 0,
    };
  }

  set(change: Partial<TableState>): void {
    this.state = { ...this.state, ...change };
    this.onChange(this.state);
  }
}

/** Null unless a round is open that closes by the clock. */
export function timeLeftMs({ openRound, clockOffsetMs }: TableState): number | null {
  if (!openRound?.closesAt) return null;
  return Math.max(0, Date.parse(openRound.closesAt) - (Date.now() + clockOffsetMs));
}

export function takesBets(state: TableState): boolean {
  if (state.sending !== 'no' || state.table.status !== 'open') return false;
  if (state.table.mode === 'solo') return state.dealt === Infinity;
  return state.openRound !== null && timeLeftMs(state) !== 0;
}
