import type { Rules } from '#baccarat';
import { expectSame, violated } from '../faults.js';
import type { LoggedFact as Fact } from '#casino';
import { missing, type Standing } from './standing.js';

export interface KnownTable extends Pick<Fact<'table-rules'>, 'game' | 'mode' | 'currency'> {
  versions: Map<number, Rules>;
  newestVersion: number;
  /** False while a newer version could lie before the range. */
  isUpToDate: boolean;
}

export class Tables {
  readonly known = new Map<string, KnownTable>();
  readonly statuses = new Map<string, string>();

  constructor(private readonly isWholeLog: boolean) {}

  addRules(fact: Fact<'table-rules'>, standing: Standing): void {
    const { tableId, game, mode, currency, rulesVersion, rules } = fact;
    const table = this.known.get(tableId) ?? {
      game,
      mode,
      currency,
      versions: new Map<number, Rules>(),
      newestVersion: 0,
      isUpToDate: this.isWholeLog,
    };
    for (const name of ['game', 'mode', 'currency'] as const) {
      expectSame(`The ${name} of table ${tableId}`, fact[name], table[name]);
    }
    if (table.versions.has(rulesVersion))
      violated(`Table ${tableId} has rule version ${rulesVersion} already.`);

    if (standing === 'range') {
      const next = table.newestVersion + 1;
      const expected = table.isUpToDate ? next : Math.max(next, rulesVersion);
      expectSame(`The rule version of table ${tableId}`, rulesVersion, expected);
      if (rulesVersion === 1) this.statuses.set(tableId, 'open');
      table.isUpToDate = true;
    } else if (table.isUpToDate && rulesVersion > table.newestVersion) {
      violated(
        `Rule version ${rulesVersion} of table ${tableId} was logged before version ${table.newestVersion}.`,
      );
    }
    table.versions.set(rulesVersion, rules);
    table.newestVersion = Math.max(table.newestVersion, rulesVersion);
    this.known.set(tableId, table);
  }

  changeStatus({ tableId, before, after }: Fact<'table-status'>): void {
    if (this.isWholeLog) this.get(tableId);
    expectSame(`The earlier status of table ${tableId}`, before, this.statuses.get(tableId) ?? before);
    if (before === 'closed') violated(`Table ${tableId} was closed for good.`);
    this.statuses.set(tableId, after);
  }

  get(tableId: string): KnownTable {
    return this.known.get(tableId) ?? missing(`the rules of table ${tableId}`);
  }

  rulesOf({ tableId, rulesVersion }: { tableId: string; rulesVersion: number }): Rules {
    return (
      this.get(tableId).versions.get(rulesVersion) ??
      missing(`rule version ${rulesVersion} of table ${tableId}`)
    );
  }
}
