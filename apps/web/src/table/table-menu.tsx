import type { VNode } from 'preact';
import type { Table } from '#client';
import { rulesIn } from '#client/rules';
import { collect } from '../parts/collect.js';
import { LoadingOrError } from '../parts/loading-or-error.js';
import { words } from '../parts/locale.js';
import type { Connection } from './connection.js';
import { useRead } from './use-read.js';

export const readTables = ({ quickClient }: Connection, signal: AbortSignal): Promise<Table[]> =>
  collect(quickClient.list('/v1/tables', { query: { limit: 100 }, signal }));

export const accepts = (table: Table, currency: string): boolean =>
  rulesIn(table.rules, table.currency, currency) !== undefined;

export const tableLabel = ({ name, mode }: Table): string => `${name} · ${words.bar.modes[mode]}`;

interface Props {
  connection: Connection;
  currency: string;
  currentId: string;
  onChoose: (tableId: string) => void;
}

/** Lists the tables that accept the account's currency. They are read each time that the menu opens. */
export function TableMenu({ connection, currency, currentId, onChoose }: Props): VNode {
  const { value, error } = useRead(connection, 'tables', (signal) => readTables(connection, signal));
  if (!value) return <LoadingOrError error={error} />;
  const tables = value.filter((table) => table.status !== 'closed' && accepts(table, currency));
  if (tables.length === 0) return <p role="status">{words.door.noTable(currency)}</p>;
  return (
    <p class="row table-menu">
      {tables.map((table) => (
        <button
          key={table.id}
          type="button"
          aria-current={table.id === currentId}
          onClick={() => onChoose(table.id)}
        >
          {tableLabel(table)}
        </button>
      ))}
    </p>
  );
}
