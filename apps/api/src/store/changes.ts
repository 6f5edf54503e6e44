import type { Fact } from '#audit-log';
import type { Draft, LiveTable, Loaded } from './draft.js';

type Row = { id: string };

function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, create: () => Value): Value {
  const value = map.get(key) ?? create();
  map.set(key, value);
  return value;
}

/** The accepted drafts of one transaction. */
export class Changes {
  readonly facts: Fact[] = [];
  readonly releasedRequestIds: string[] = [];
  readonly updated = new Map<LiveTable, Map<string, Row>>();
  private readonly created = new Map<LiveTable, Map<string, Row>>();
  private readonly added = new Map<string, object[]>();

  constructor(private readonly loaded: Loaded) {}

  /** Later commands see what this one changed: two tables' rounds may pay one account. */
  accept(draft: Draft): void {
    for (const [table, rows] of Object.entries(draft.changed) as [LiveTable, Map<string, Row>][]) {
      const live: Map<string, Row> = this.loaded.live[table];
      for (const [id, row] of rows) {
        const isNew = !live.has(id) || this.created.get(table)?.has(id);
        entryOf(isNew ? this.created : this.updated, table, () => new Map()).set(id, row);
        live.set(id, row);
      }
    }
    for (const [table, rows] of Object.entries(draft.added)) {
      const added = entryOf(this.added, table, () => []);
      for (const row of rows) added.push(row);
    }
    for (const fact of draft.facts) this.facts.push(fact);
    if (draft.releasedRequestId) this.releasedRequestIds.push(draft.releasedRequestId);
  }

  /** By table, in a fixed order, so that the same kinds of change make the same statement. */
  inserted(): [string, object[]][] {
    const created = [...this.created].map(([table, rows]): [string, object[]] => [table, [...rows.values()]]);
    return [...created, ...this.added].sort(([a], [b]) => (a < b ? -1 : 1));
  }

  creates(table: LiveTable): boolean {
    return this.created.has(table);
  }
}
