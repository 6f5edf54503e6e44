// Says in words what is happening at a table. `nowMs` is always the service's time.
import type { Schemas } from '#client';
import { BET_TYPES } from '#client/rules';
import { betName, resultInWords } from '../parts/names.js';
import type { ShownRound } from './action.js';

export type TableState = Schemas['TableState'];

/** A step takes a moment, a beacon comes about a second late, and the page hears of both at its next refresh. */
const LATE_AFTER_MS = 8000;
const MAX_NAMES = 5;

const BEACON_FAULTS: Record<NonNullable<TableState['beaconFault']>, string> = {
  'relays-down': 'No relay is delivering the beacon, the public random number that decides the cards.',
  'no-relay-set': 'This table needs the beacon, and the service has no relay set up to fetch it.',
  'other-chain': 'This round needs another beacon than the one that the service now follows.',
  'clock-behind': "The database's clock is slow, so a new round's beacon would already be public.",
};

const WARNINGS: Record<TableState['warnings'][number]['code'], (bet: string) => string> = {
  'commission-twice': (bet) =>
    `${bet} pays less than even money and also has a commission, so it may be charged twice.`,
  'cannot-win': (bet) => `${bet} can never win anything under these rules.`,
  'variant-pays-more': (bet) => `${bet} pays more for a win with 6 than for any other win.`,
  countable: () => 'Side bets stay open so late in the shoe that a bettor who counts cards can beat them.',
};

export function describeWarning(
  { code, message }: TableState['warnings'][number],
  { game }: TableState,
): string {
  const type = BET_TYPES.find((each) => message.split(' ').includes(each));
  return `${WARNINGS[code](type ? betName(type, game) : 'A bet')} Have the table's rules checked.`;
}

function durationInWords(durationMs: number): string {
  const seconds = Math.ceil(durationMs / 1000);
  const minutes = Math.ceil(seconds / 60);
  if (seconds < 120) return seconds === 1 ? '1 second' : `${seconds} seconds`;
  return minutes < 120 ? `${minutes} minutes` : `about ${Math.round(minutes / 60)} hours`;
}

const msUntil = (time: string | null | undefined, nowMs: number): number =>
  time ? Date.parse(time) - nowMs : 0;

/** Returns why the table is not moving on as it should, if it is not. */
export function describeDelay(table: TableState, nowMs: number): string | undefined {
  const { beaconFault, openRound, mode, status, dueAt } = table;
  if (beaconFault) {
    const effect = openRound ? `Round ${openRound.number} cannot be dealt` : 'No round opens';
    return `${BEACON_FAULTS[beaconFault]} ${effect} until that is put right. Play then goes on by itself.`;
  }
  const lateMs = -msUntil(dueAt, nowMs);
  if (lateMs < LATE_AFTER_MS || (!openRound && (status !== 'open' || mode !== 'timed'))) return undefined;
  if (mode === 'dealer') return 'This round has been open for too long. Deal it or void it.';
  return `The service is ${durationInWords(lateMs)} late in ${openRound ? 'dealing this' : 'opening a'} round.`;
}

export function describeWaitingTables(tables: TableState[]): string | undefined {
  const names = tables
    .filter((table) => describeDelay(table, Date.parse(table.serverTime)))
    .map(({ name }) => name);
  if (names.length === 0) return undefined;
  const rest = names.length > MAX_NAMES ? ` and ${names.length - MAX_NAMES} more` : '';
  return `${names.length === 1 ? '1 table is' : `${names.length} tables are`} waiting: ${names.slice(0, MAX_NAMES).join(', ')}${rest}.`;
}

export function describeProgress({ mode, status, openRound, dueAt }: TableState, nowMs: number): string {
  const dueInMs = msUntil(dueAt, nowMs);
  if (!openRound) {
    const isNextDue = mode === 'timed' && status === 'open' && dueInMs > 0;
    return isNextDue ? `The next round opens in ${durationInWords(dueInMs)}.` : 'Between rounds.';
  }
  const round = `Round ${openRound.number}`;
  if (mode === 'dealer')
    return `${round} is open.${dueInMs > 0 ? ` It must be dealt within ${durationInWords(dueInMs)}.` : ''}`;
  const closesInMs = msUntil(openRound.closesAt, nowMs);
  return `${round}: betting ${closesInMs > 0 ? `ends in ${durationInWords(closesInMs)}` : 'has ended'}.`;
}

/** Returns why the open round cannot be voided now, if it cannot. */
export function describeVoidBar({ openRound }: TableState, nowMs: number): string | undefined {
  const waitMs = msUntil(openRound?.voidableAt, nowMs);
  if (waitMs <= 0 || msUntil(openRound?.closesAt, nowMs) > 0) return undefined;
  return `Once betting has ended, the beacon alone decides the round. You can void it in ${durationInWords(waitMs)}, if it is still not dealt.`;
}

export function describeResult(round: Schemas['LastRound'], { game }: TableState): string {
  if (!round.void) return `was dealt: ${resultInWords(round, game)}.`;
  return `was voided by ${round.void.by ?? 'the service'}: “${round.void.reason}”`;
}

/** Returns how a round that the page has shown came to its end, or undefined while it is open. */
export function describeEnding(round: ShownRound, tables: TableState[]): string | undefined {
  const table = tables.find(({ id }) => id === round.tableId);
  if (!table) return `Round ${round.number} is over, and its table is closed.`;
  if (table.openRound?.id === round.id) return undefined;
  const ending =
    table.lastRound?.id === round.id ? describeResult(table.lastRound, table) : 'came to its end.';
  return `Meanwhile, round ${round.number} at ${table.name} ${ending}`;
}
