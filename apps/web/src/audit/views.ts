import type { VNode } from 'preact';
import { Bets } from './bets.js';
import { LogExport } from './log-export.js';
import { LargeWins, Statement, Transfers } from './money-lists.js';
import { Reconciliation, Voids } from './reports.js';
import { ReturnToPlayer } from './return-to-player.js';
import { Revenue } from './revenue.js';
import { Rounds } from './rounds.js';
import { type Field, PERIOD, type ViewProps } from './view.js';

export interface View {
  title: string;
  Results: (props: ViewProps) => VNode;
  fields: Field[];
  /** The scope that a key needs for the view. */
  scope: 'read' | 'audit';
  /** Whether the view is made from totals, which also cover archived history. */
  readsTotals?: boolean;
}

const view = (
  title: string,
  Results: View['Results'],
  own: Field[],
  scope: View['scope'] = 'read',
): View => ({
  title,
  Results,
  fields: [...own, ...PERIOD],
  scope,
});

/** The views that need a key, by the name that they have in an address. */
export const VIEWS = {
  rounds: view('Rounds', Rounds, ['id', 'brandId', 'tableId', 'accountId']),
  bets: view('Bets', Bets, [
    'externalId',
    'sessionId',
    'walletTransactionId',
    'brandId',
    'tableId',
    'accountId',
  ]),
  'return-to-player': {
    ...view('Return to player', ReturnToPlayer, ['brandId', 'tableId', 'currency']),
    readsTotals: true,
  },
  revenue: { ...view('Revenue', Revenue, ['brandId', 'tableId', 'currency', 'groupBy']), readsTotals: true },
  reconciliation: view('Reconciliation', Reconciliation, ['brandId', 'currency']),
  voids: view('Voids', Voids, ['brandId', 'tableId', 'currency']),
  statement: view('Statement', Statement, ['accountId']),
  transfers: view('Transfers', Transfers, ['brandId', 'accountId', 'kind', 'reference']),
  'large-wins': view('Large wins', LargeWins, ['brandId', 'currency', 'minPayout']),
  export: view('Export', LogExport, ['sinceSize'], 'audit'),
};
