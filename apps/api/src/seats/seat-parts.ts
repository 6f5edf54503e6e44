// A seat is put together from JSON text, so that what a table's seats have in common is serialised only once.
import { greatestWin, type Rules, rulesIn, withDefaults } from '#baccarat';
import { admitsBrand, type RoundRow, type RoundTotals } from '#casino';
import { toBet } from '../bets/bet.dto.js';
import { withIsoTimes } from '../database/plain-rows.js';
import { toRound } from '../rounds/to-round.js';
import { toSession } from '../sessions/session.dto.js';
import { toShoe } from '../shoes/to-shoe.js';
import type { Table } from '../tables/table.dto.js';
import { asSeenByBrand, toTable } from '../tables/to-table.js';
import type { AccountRows, PlayRows, TableRounds, TableRows } from './read-seats.js';
import type { Seat } from './seat.dto.js';

/** The JSON text of each of a seat's fields. */
export type SeatFields = Record<Exclude<keyof Seat, 'serverTime'>, string>;

/** A round's JSON text up to the place where an account's bets go. */
interface RoundText {
  id: string;
  beforeBets: string;
}

interface PlayPart extends Pick<SeatFields, 'shoe' | 'winners'> {
  lastRound: RoundText | null;
}

const json = (value: unknown): string => JSON.stringify(value);

const toRoundText = (row: RoundRow | null): RoundText | null =>
  row && { id: row.id, beforeBets: `${json(toRound(withIsoTimes(row))).slice(0, -1)},"bets":` };

const toPlayPart = ({ shoe, winners, lastRound }: PlayRows): PlayPart => ({
  shoe: json(shoe && toShoe(withIsoTimes(shoe))),
  winners: json(winners),
  lastRound: toRoundText(lastRound),
});

/** What all the seats at a table have in common, at one moment. */
export class TablePart implements TableRounds {
  readonly isSolo: boolean;
  readonly roundId: string | null;
  readonly lastRoundId: string | null;
  readonly fields: Pick<SeatFields, 'rulesVersion' | 'nextRoundAt'>;
  readonly play: PlayPart;
  readonly round: RoundText | null;
  private readonly table: Table;
  private readonly tableTextsByBrand = new Map<string | null, string>();
  private readonly currency: string;
  private readonly rules: Rules;
  private readonly totals: RoundTotals['currencies'];
  private readonly textsByCurrency = new Map<string, Pick<SeatFields, 'rules' | 'totals'>>();

  constructor(rows: TableRows) {
    const { round, lastRound } = rows;
    const table = withIsoTimes(rows.table);
    const awaitsRound = table.mode === 'timed' && table.status === 'open' && !round;
    this.isSolo = table.mode === 'solo';
    this.roundId = round?.id ?? null;
    this.lastRoundId = lastRound?.id ?? null;
    this.table = toTable(table, rows.rules);
    this.fields = {
      rulesVersion: json((round ?? table).rulesVersion),
      nextRoundAt: json(awaitsRound ? table.dueAt : null),
    };
    this.play = toPlayPart(rows);
    this.round = toRoundText(round);
    this.currency = table.currency;
    this.rules = rows.roundRules ?? rows.rules;
    this.totals = round?.totals?.currencies ?? {};
  }

  /** Returns whether the two parts differ in anything but their totals. */
  differsFrom(other: TablePart): boolean {
    return (
      json([this.table, this.fields, this.play, this.round]) !==
      json([other.table, other.fields, other.play, other.round])
    );
  }

  /** An account whose brand has lost the table keeps its seat until its standing bets are settled. */
  seats({ brandId, hasOpenBets }: AccountPart): boolean {
    return hasOpenBets || admitsBrand(this.table, brandId);
  }

  tableTextFor(brandId: string | null): string {
    const key = this.table.brandIds && brandId;
    const text = this.tableTextsByBrand.get(key) ?? json(asSeenByBrand(this.table, key));
    this.tableTextsByBrand.set(key, text);
    return text;
  }

  inCurrency(currency: string): Pick<SeatFields, 'rules' | 'totals'> {
    const known = this.textsByCurrency.get(currency);
    if (known) return known;
    const rules = rulesIn(this.rules, this.currency, currency);
    const sums = this.totals[currency];
    const totals = sums && {
      currency,
      bettors: sums.bettors,
      stakes: sums.stakes,
      greatestWin: greatestWin(this.rules, sums.gains),
    };
    const texts = { rules: json(rules ? withDefaults(rules) : null), totals: json(totals ?? null) };
    this.textsByCurrency.set(currency, texts);
    return texts;
  }
}

/** What belongs to one seat alone. */
export interface AccountPart {
  brandId: string | null;
  currency: string;
  hasCasinoWallet: boolean;
  hasOpenBets: boolean;
  fields: Pick<SeatFields, 'account' | 'balance' | 'pending' | 'session'>;
  /** The account's bets in each round, as JSON text without the brackets. */
  betsByRound: Record<string, string>;
  play: PlayPart | null;
}

export function toAccountPart(rows: AccountRows, now: string): AccountPart {
  const { brandId, ...account } = rows.account;
  const betsByRound: Record<string, string> = {};
  for (const [bet, settlement] of rows.bets) {
    const text = json(toBet(withIsoTimes(bet), settlement && withIsoTimes(settlement)));
    const earlier = betsByRound[bet.roundId];
    betsByRound[bet.roundId] = earlier ? `${earlier},${text}` : text;
  }
  return {
    brandId,
    currency: account.currency,
    hasCasinoWallet: account.wallet === 'operator',
    hasOpenBets: rows.bets.some(([, settlement]) => settlement === null),
    fields: {
      account: json(account),
      balance: json(rows.balance),
      pending: json(rows.pending),
      session: json(rows.session && toSession(withIsoTimes(rows.session), now)),
    },
    betsByRound,
    play: rows.play && toPlayPart(rows.play),
  };
}

/**
 * The account's part may be older than the table's, as long as the account has not changed since. It then has no bets
 * in any round that has opened since. `totalsFrom` lets a stream show the totals of an earlier moment.
 */
export function toSeatFields(table: TablePart, own: AccountPart, totalsFrom = table): SeatFields {
  const { shoe, winners, lastRound } = own.play ?? table.play;
  const withBets = (round: RoundText | null): string =>
    round ? `${round.beforeBets}[${own.betsByRound[round.id] ?? ''}]}` : 'null';
  return {
    table: table.tableTextFor(own.brandId),
    rules: table.inCurrency(own.currency).rules,
    rulesVersion: table.fields.rulesVersion,
    shoe,
    winners,
    round: withBets(table.round),
    lastRound: withBets(lastRound),
    nextRoundAt: table.fields.nextRoundAt,
    totals: totalsFrom.inCurrency(own.currency).totals,
    account: own.fields.account,
    balance: own.fields.balance,
    pending: own.fields.pending,
    session: own.fields.session,
  };
}

/** Returns the members of a JSON object for the fields that differ from `earlier`, each with a comma before it. */
export function changedMembers(fields: SeatFields, earlier?: SeatFields): string {
  let members = '';
  for (const name of Object.keys(fields) as (keyof SeatFields)[])
    if (fields[name] !== earlier?.[name]) members += `,"${name}":${fields[name]}`;
  return members;
}

export const seatText = (serverTime: string, members: string): string =>
  `{"serverTime":"${serverTime}"${members}}`;
