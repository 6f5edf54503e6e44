import type { VNode } from 'preact';
import { ABANDONED, describeAbandoned, type Summary } from '#audit-log';
import { coupFromCards } from '#client/rules';
import { Facts, Grid } from '../parts/grid.js';
import { Hands } from '../parts/hands.js';
import { inWords } from '../parts/names.js';
import { VerdictMark } from '../parts/working.js';

const TOTALS = ['stakes', 'payouts', 'refunds', 'commission'] as const;

function Points({ title, points }: { title: string; points: string[] }): VNode | null {
  if (points.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <ul>
        {points.map((point) => (
          <li>{point}</li>
        ))}
      </ul>
    </>
  );
}

export function Findings({ summary }: { summary: Summary }): VNode {
  const { ok, kind, receipt, counts, checkpoint, totals } = summary;
  const abandoned = <Points title={ABANDONED} points={summary.abandonedShoes.map(describeAbandoned)} />;
  if (!ok) {
    const faults = summary.failures.map(({ index, message }) =>
      index === null ? message : `Record ${index}: ${message}`,
    );
    return (
      <div class="alert">
        <p>
          <VerdictMark verdict="failed" /> <strong>This {kind} does not verify.</strong>
        </p>
        <Points title="What failed" points={faults} />
        {abandoned}
      </div>
    );
  }

  const coup = receipt?.cards && coupFromCards(receipt.cards);
  const facts = {
    Log: summary.origin,
    Checkpoint: checkpoint ? `${checkpoint.size} records, root ${checkpoint.root}` : 'None',
    ...(receipt
      ? {
          Round: receipt.roundId,
          Account: receipt.accountId ?? 'All',
          Winner: inWords(receipt.winner ?? 'none, void'),
        }
      : { Rounds: `${counts.settledRounds} settled, ${counts.voidRounds} void` }),
    Bets: counts.bets,
  };
  const rows = totals.map((each) => [
    each.currency,
    ...TOTALS.map((name) => BigInt(each[name]).toLocaleString()),
  ]);
  const recoveries = summary.recoveries.map(
    ({ at, lossless }) =>
      `${at}: ${lossless ? 'the operator declared that nothing was lost' : 'records may have been lost'}.`,
  );
  return (
    <div class="panel">
      <p>
        <VerdictMark verdict="verified" /> <strong>This {kind} verifies.</strong>
      </p>
      {summary.abandonedShoes.length > 0 && <div class="alert">{abandoned}</div>}
      {coup && (
        <div class="felt small">
          <Hands coup={coup} game="mini-baccarat" />
        </div>
      )}
      <Facts facts={facts} />
      {rows.length > 0 && (
        <Grid
          label="Totals"
          columns={['In minor units', ...TOTALS.map(inWords)]}
          rows={rows}
          figuresFrom={1}
        />
      )}
      <Points title="Recoveries from a restore or a failover" points={recoveries} />
      <Points title="Checked" points={summary.checked} />
      <Points title="Not checked" points={summary.notChecked} />
    </div>
  );
}
