import { Injectable } from '@nestjs/common';
import { type Rules, warningsOf, withDefaults } from '#baccarat';
import { type RoundRow, secondsAfter, type TableRow } from '#casino';
import type { Reader } from '../auth/reader.js';
import { BeaconService } from '../beacon/beacon.service.js';
import { ArchiveCut } from '../database/archive-cut.js';
import { isChosenId } from '../http/fields.js';
import { byTimeAndId, type Page, type PageQuery, Paging } from '../http/paging.js';
import { toCurrencyTotals } from './round-totals.js';
import { RoundsService } from './rounds.service.js';
import type { BeaconFault, LastRound, TableState } from './table-state.dto.js';
import { toRound } from './to-round.js';
import type { CurrencyTotals } from './totals.dto.js';

/** An open round keeps the rules that it opened with. */
const DETAILS = `
  SELECT wanted.id, now(),
    (SELECT rules FROM rule_version WHERE "tableId" = wanted.id AND version = wanted.version) AS rules,
    (SELECT rules FROM rule_version JOIN round USING ("tableId")
      WHERE round.id = wanted.open AND version = "rulesVersion") AS "roundRules",
    (SELECT id FROM round
      WHERE mode <> 'solo' AND "tableId" BETWEEN wanted.id AND wanted.id AND status <> 'open'
      ORDER BY "tableId" DESC, id DESC LIMIT 1) AS "lastRoundId",
    (SELECT "archivedBefore" FROM archive)
  FROM unnest($1::text[], $2::integer[], $3::text[], $4::uuid[]) wanted (id, version, mode, open)`;

interface Details {
  id: string;
  now: Date;
  rules: Rules;
  roundRules: Rules | null;
  lastRoundId: string | null;
  archivedBefore: Date | null;
}

function toLastRound(row: RoundRow): LastRound {
  const { id, number, status, result, void: voided } = toRound(row);
  return { id, number, status, result, void: voided };
}

/** Reads what is happening at the tables. A page takes three queries, however many tables it has. */
@Injectable()
export class TableStatesService {
  constructor(
    private readonly beacons: BeaconService,
    private readonly rounds: RoundsService,
  ) {}

  async list(reader: Reader, query: PageQuery): Promise<Page<TableState>> {
    // This is taken before the database's time, so that a beacon that falls due meanwhile does not make that look slow.
    const newestBeaconAtMs = this.beacons.current()?.newestAtMs;
    const paging = new Paging(query);
    const { where, ...window } = paging.byTime(isChosenId);
    const isInUse = { OR: [{ status: { not: 'closed' } }, { currentRoundId: { not: null } }] };
    const rows = await reader.many('game_table', { where: { AND: [where, isInUse] }, ...window });
    const { data: tables, nextCursor } = paging.page(rows, byTimeAndId);

    const columns = (['id', 'rulesVersion', 'mode', 'currentRoundId'] as const).map((column) =>
      tables.map((table) => table[column]),
    );
    const details = new Map((await reader.sql<Details>(DETAILS, ...columns)).map((row) => [row.id, row]));
    const roundIds = tables
      .flatMap(({ id, currentRoundId }) => [currentRoundId, details.get(id)?.lastRoundId])
      .filter((id) => typeof id === 'string');
    const found = await reader.many('round', { where: { id: { in: roundIds } } });
    const rounds = new Map<string | null, RoundRow>(found.map((round) => [round.id, round]));

    const toState = async (table: TableRow): Promise<TableState> => {
      const { id, name, game, mode, currency, currencyExponent, status, dueAt } = table;
      const { now, rules, roundRules, lastRoundId, archivedBefore } = details.get(id) as Details;
      const [current, last] = [rounds.get(table.currentRoundId), rounds.get(lastRoundId)];
      // The round may have ended since the table was read.
      const [open, finished] = !current || current.status === 'open' ? [current, last] : [undefined, current];
      const needsBeacon = open ? open.beacon !== null : status === 'open' && withDefaults(rules).beacon;
      const openRules = roundRules ?? rules;
      return {
        ...{ id, name, game, mode, currency, currencyExponent, status },
        warnings: warningsOf(rules),
        openRound: open
          ? {
              id: open.id,
              number: open.number,
              closesAt: open.closesAt,
              voidableAt:
                open.beacon && open.closesAt && secondsAfter(open.closesAt, openRules.voidAfterSeconds),
              totals: await this.totalsOf(reader, open, openRules),
            }
          : null,
        lastRound:
          finished && !new ArchiveCut(archivedBefore).covers(finished.finishedAt)
            ? toLastRound(finished)
            : null,
        dueAt: open === current ? dueAt : null,
        beaconFault: needsBeacon ? this.beaconFault(open, now, newestBeaconAtMs) : null,
        serverTime: now.toISOString(),
      };
    };
    return { data: await Promise.all(tables.map(toState)), nextCursor };
  }

  private async totalsOf(reader: Reader, round: RoundRow, rules: Rules): Promise<CurrencyTotals[] | null> {
    if (reader.caller?.role === 'key' && !reader.caller.scopes.includes('read')) return null;
    // A round that release 0.1.0 opened has no stored totals.
    if (!round.totals) return (await this.rounds.getTotals(reader, round.id)).data;
    return toCurrencyTotals(round.totals.currencies, rules);
  }

  private beaconFault(
    open: RoundRow | undefined,
    now: Date,
    newestAtMs: number | undefined,
  ): BeaconFault | null {
    if (!this.beacons.hasRelays) return 'no-relay-set';
    if (newestAtMs === undefined) return 'relays-down';
    if (open) return open.beacon?.chain === this.beacons.chain?.hash ? null : 'other-chain';
    return now.getTime() < newestAtMs ? 'clock-behind' : null;
  }
}
