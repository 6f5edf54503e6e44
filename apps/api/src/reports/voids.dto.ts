import type { CsvLayout } from '../platform/http/csv.js';
import { Optional } from '../platform/http/input.js';
import * as kinds from '../platform/http/kinds.js';
import { MAX_LIMIT } from '../platform/http/paging.js';
import { Shown } from '../platform/http/shown.js';
import { TableReportQuery } from './scope.js';
import { Total } from './total.js';

const KINDS = ['void-round', 'early-finish'] as const;
const CAUSES = ['operator', 'timeout', 'recovery', 'bettor', 'rules', 'idle'] as const;

export class VoidLine {
  @Shown(kinds.oneOf(KINDS)) kind!: (typeof KINDS)[number];
  @Shown(kinds.instant, { description: 'When the round was voided or the shoe finished.' }) at!: string;
  @Shown(kinds.callerId) tableId!: string;
  @Shown(kinds.uuid) shoeId!: string;
  @Shown(kinds.uuid, { nullable: true, description: 'Null for an early finish.' }) roundId!: string | null;
  @Shown(kinds.callerId, { nullable: true, description: "A solo shoe's owner." }) accountId!: string | null;
  @Shown(kinds.oneOf(CAUSES)) cause!: (typeof CAUSES)[number];
  @Shown(kinds.anyText, { nullable: true, description: "The name of the operator's key." })
  by!: string | null;
  @Shown(kinds.anyText, { nullable: true }) reason!: string | null;
  @Shown(kinds.currency) currency!: string;
  @Shown(kinds.count, { description: 'The bets that the void refunded.' }) bets!: number;
  @Total() refunds!: string;
}

export class VoidsQuery extends TableReportQuery {
  @Optional(kinds.oneOf(KINDS)) kind?: string;
  @Optional(kinds.oneOf(CAUSES)) cause?: string;
  @Optional(kinds.digits(1, MAX_LIMIT), { default: MAX_LIMIT }) limit?: number;
  @Optional(kinds.line(1, 300), {
    description: 'The `nextCursor` of the page before, with the same filters.',
  })
  cursor?: string;
}

export const VOIDS_CSV: CsvLayout<VoidLine> = {
  name: 'voids',
  header: 'kind,at,tableId,shoeId,roundId,accountId,cause,by,reason,currency,bets,refunds',
};
