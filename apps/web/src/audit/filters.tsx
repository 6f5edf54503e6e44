import type { VNode } from 'preact';
import type { Table } from '#client';
import type { Scope } from './view.js';

interface Props {
  fields: (keyof Scope)[];
  scope: Scope;
  tables: Table[];
  onSubmit: (scope: Scope) => void;
}

export function Filters({ fields, scope, tables, onSubmit }: Props): VNode {
  const zone = fields.includes('timeZone') ? '' : ' (UTC)';
  const input = (name: keyof Scope, label: string, placeholder: string): VNode => (
    <label>
      {label} <input name={name} placeholder={placeholder} defaultValue={scope[name]} />
    </label>
  );
  const day = (name: keyof Scope, label: string): VNode => (
    <label>
      {label + zone} <input name={name} type="date" defaultValue={scope[name]} />
    </label>
  );
  const controls: Record<keyof Scope, VNode> = {
    tableId: (
      <label>
        Table
        <select name="tableId">
          <option value="">All tables</option>
          {tables.map(({ id, name }) => (
            <option value={id} selected={id === scope.tableId}>
              {name} ({id})
            </option>
          ))}
        </select>
      </label>
    ),
    accountId: input('accountId', 'Account', 'All accounts'),
    from: day('from', 'From'),
    to: day('to', 'Before'),
    timeZone: input('timeZone', 'Time zone', 'UTC'),
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    onSubmit(
      Object.fromEntries(fields.map((name) => [name, (form.get(name) as string).trim() || undefined])),
    );
  };
  return (
    <form class="fields panel" role="search" onSubmit={submit}>
      {fields.map((name) => controls[name])}
      <button class="primary">Search</button>
    </form>
  );
}
