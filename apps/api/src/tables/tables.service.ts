import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { canonicalize } from 'json-canonicalize';
import { warningsOf, withDefaults } from '#baccarat';
import { changeTable, createTable, proposeRules, Refusal, type State } from '#casino';
import type { Caller } from '../auth/caller.js';
import { Reader } from '../auth/reader.js';
import { Database } from '../database/database.js';
import { ShoeSweeper } from '../shoes/shoe-sweeper.js';
import { Writer } from '../writes/writer.js';
import { readTable } from './read-tables.js';
import type { NewTable, Table, TableChange } from './table.dto.js';
import { toTable } from './to-table.js';
import { warmOdds, warmStoredOdds } from './warm-odds.js';

const SWEEP_WAIT_MS = 2000;

function tableIn(state: State, id: string): Table {
  const table = state.get('game_table', id);
  return toTable(table, state.rulesOf(table));
}

@Injectable()
export class TablesService implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly sweeper: ShoeSweeper,
  ) {}

  onModuleInit(): Promise<void> {
    return warmStoredOdds(this.database.query);
  }

  create(wanted: NewTable, caller: Caller | null): Promise<Table> {
    const { id, game, mode, currency, name = id } = wanted;
    const rules = proposeRules(wanted, wanted.rules);
    if (rules instanceof Refusal) throw rules;
    warmOdds(rules);
    return this.writer.execute<Table>(
      createTable({ tableId: id, game, mode, currency, name, rules }),
      caller,
      {
        fingerprint: ['create-table', id, game, mode, currency, name, canonicalize(rules)],
        toResponse: ({ state }) => tableIn(state, id),
        // Version 0.1.0 stored its answers without the warnings and the later rules.
        fromStoredResponse: (stored: Table) => ({
          ...stored,
          rules: withDefaults(stored.rules),
          warnings: warningsOf(stored.rules),
        }),
      },
    );
  }

  async change(id: string, change: TableChange, caller: Caller | null): Promise<Table> {
    const before = await readTable(Reader.of(this.database, null), id);
    const rules = proposeRules(before, change.rules, before.rules);
    if (!(rules instanceof Refusal)) warmOdds(rules);
    const table = await this.writer.execute(changeTable(id, change), caller, {
      toResponse: ({ state }) => tableIn(state, id),
    });
    if (table.mode === 'solo') {
      // An outdated shoe deals nothing from now on. The sweeper's own rounds finish any that this leaves.
      await Promise.race([
        this.sweeper.sweep(id).catch(() => false),
        sleep(SWEEP_WAIT_MS, null, { ref: false }),
      ]);
    }
    return table;
  }
}
