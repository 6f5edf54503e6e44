import type { ComponentChildren, VNode } from 'preact';

interface Props {
  label: string;
  columns: string[];
  rows: ComponentChildren[][];
  /** These rows come last, and stand out. */
  totals?: ComponentChildren[][];
  /** This column and those after it hold numbers. */
  firstNumericColumn?: number;
  /** Where the table is narrow, each row wraps instead of scrolling, and each number carries its column's name. */
  wrapsRows?: boolean;
}

/** A table that scrolls sideways on a phone, and by keyboard. */
export function DataTable({
  label,
  columns,
  rows,
  totals,
  firstNumericColumn = Infinity,
  wrapsRows,
}: Props): VNode {
  const classOf = (column: number): string | undefined =>
    column >= firstNumericColumn ? 'figure' : undefined;
  const toRow = (cells: ComponentChildren[]): VNode => (
    <tr>
      {cells.map((cell, column) => (
        <td class={classOf(column)} data-column={columns[column]}>
          {cell}
        </td>
      ))}
    </tr>
  );
  return (
    <div class={wrapsRows ? 'grid wraps-rows' : 'grid'} role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((name, column) => (
              <th scope="col" class={classOf(column)}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{rows.map(toRow)}</tbody>
        {totals && <tfoot>{totals.map(toRow)}</tfoot>}
      </table>
    </div>
  );
}

export function DefinitionList({ facts }: { facts: Record<string, ComponentChildren> }): VNode {
  return (
    <dl class="facts">
      {Object.entries(facts).map(([name, value]) => (
        <>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </>
      ))}
    </dl>
  );
}
