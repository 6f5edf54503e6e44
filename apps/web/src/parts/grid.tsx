import type { ComponentChildren, VNode } from 'preact';

interface Props {
  label: string;
  columns: string[];
  rows: ComponentChildren[][];
  /** The columns from this one on hold figures. */
  figuresFrom?: number;
}

/** A table that scrolls sideways on a phone, and by keyboard. */
export function Grid({ label, columns, rows, figuresFrom = Infinity }: Props): VNode {
  const classOf = (column: number): string | undefined => (column >= figuresFrom ? 'figure' : undefined);
  return (
    <div class="grid" role="group" aria-label={label} tabIndex={0}>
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
        <tbody>
          {rows.map((cells) => (
            <tr>
              {cells.map((cell, column) => (
                <td class={classOf(column)}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Facts({ facts }: { facts: Record<string, ComponentChildren> }): VNode {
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
