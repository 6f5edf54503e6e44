import type { Fact, RowChange, State } from '#casino';
import { toRound } from '../rounds/to-round.js';
import { toShoe } from '../shoes/to-shoe.js';
import { toTable } from '../tables/to-table.js';
import type { CommandResult } from '../writes/command-result.js';

type EventContent = [type: string, data: object];

const changesTable = (fact: Fact): boolean =>
  fact.type === 'table-renamed' ||
  fact.type === 'table-status' ||
  fact.type === 'table-brands' ||
  fact.type === 'table-rules';

function eventsOf(fact: Fact, state: State): EventContent[] {
  const round = (type: string, id: string | null): EventContent[] =>
    id ? [[type, toRound(state.get('round', id))]] : [];
  const shoe = (type: string, id: string): EventContent[] => [[type, toShoe(state.get('shoe', id))]];
  switch (fact.type) {
    case 'shoe-started':
    case 'shoe-finished':
      return shoe(fact.type, fact.shoeId);
    case 'shoe-abandoned':
      return [...round('round-voided', fact.roundId), ...shoe('shoe-finished', fact.shoeId)];
    case 'round-opened':
      return round(fact.type, fact.roundId);
    case 'round-finished':
      return round(fact.voidCause ? 'round-voided' : 'round-settled', fact.roundId);
    default:
      return [];
  }
}

/**
 * Returns the rows for the events that a command causes at a shared table. Events are numbered under the
 * table's lock, so a stream has no gaps.
 */
export function tableEventRows({ facts, state, now }: CommandResult): RowChange[] {
  const [first] = facts;
  const table =
    first && 'tableId' in first && first.type !== 'session-started'
      ? state.get('game_table', first.tableId)
      : undefined;
  if (!table || table.mode === 'solo') return [];
  const events = facts.flatMap((fact) => eventsOf(fact, state));
  const isNewTable = first?.type === 'table-rules' && first.rulesVersion === 1;
  if (!isNewTable && facts.some(changesTable))
    events.push(['table-changed', toTable(table, state.rulesOf(table))]);
  if (events.length === 0) return [];

  let { eventSequence } = table;
  const rows = events.map(([type, data]): RowChange => [
    'table_event',
    { tableId: table.id, sequence: ++eventSequence, type, data: JSON.stringify(data), createdAt: now },
  ]);
  return [...rows, ['game_table', { ...table, eventSequence }]];
}
