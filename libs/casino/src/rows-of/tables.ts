import type { RowChange } from '../rows.js';
import type { RowsOf } from '../state.js';
import { statusChange } from './accounts.js';

export const TABLE_ROWS: RowsOf<'table-rules' | 'table-renamed' | 'table-status'> = {
  'table-rules'(
    { tableId, game, mode, currency, rulesVersion, rules, by, reason, private: unlogged, at },
    state,
  ) {
    const version: RowChange = [
      'rule_version',
      { tableId, version: rulesVersion, rules, by, reason, createdAt: at },
    ];
    if (rulesVersion > 1) return [state.changed('game_table', tableId, { rulesVersion }), version];
    const idle = { closedBy: null, currentShoeId: null, currentRoundId: null, eventSequence: 0 };
    const times = { dueAt: mode === 'timed' ? at : null, createdAt: at };
    return [
      [
        'game_table',
        { id: tableId, game, mode, currency, rulesVersion, status: 'open', ...unlogged, ...idle, ...times },
      ],
      version,
    ];
  },
  'table-renamed': ({ tableId, name }, state) => [state.changed('game_table', tableId, { name })],
  'table-status'(fact, state) {
    const { tableId, after: status, by, at } = fact;
    const table = state.get('game_table', tableId);
    // An open round keeps its time, and finishes whatever the status.
    const nextRoundAt = table.mode === 'timed' && status === 'open' ? at : null;
    const dueAt = table.currentRoundId ? table.dueAt : nextRoundAt;
    return [
      statusChange(fact),
      state.changed('game_table', tableId, { status, dueAt, closedBy: status === 'closed' ? by : null }),
    ];
  },
};
