import type { VNode } from 'preact';
import {
  ABANDONED,
  describeAbandoned,
  describeUnseenShoes,
  type ReceiptSummary,
  type Summary,
} from '#audit-log';
import { coupFromCards } from '#client/rules';
import { isNewIsoCurrency } from '#casino';
import { ISO_CURRENCIES } from '../parts/catalog.js';
import { DefinitionList, DataTable } from '../parts/data-table.js';
import { Hands } from '../parts/hands.js';
import { formatByCode } from '../parts/money.js';
import { formatTime, toLabel, sideName } from '../parts/names.js';
import { VerdictMark } from '../parts/verification-steps.js';
import type { FileCheckResult } from './check-file.js';

/** A house may have made a code, with other decimals, before ISO 4217 took it. Such amounts stay in minor units. */
const KNOWN_CURRENCIES = ISO_CURRENCIES.filter(({ currency }) => !isNewIsoCurrency(currency));

const TOTALS = ['stakes', 'payouts', 'refunds', 'commission'] as const;

function BulletList({ title, points }: { title: string; points: string[] }): VNode | null {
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

/** Describes a receipt for a bettor. Amounts in a currency that the casino added stay in minor units. */
function describeReceipt({ accountId, game, winner }: ReceiptSummary, totals: Summary['totals']): string {
  const result =
    winner === null
      ? 'The round was void.'
      : winner === 'tie'
        ? 'It was a tie.'
        : `${sideName(winner, game)} won.`;
  const sums = totals.map(({ currency, stakes, payouts, refunds }) => {
    const money = (amount: string | bigint): string => formatByCode(amount, currency, KNOWN_CURRENCIES);
    const back = BigInt(payouts) + BigInt(refunds);
    const net = back - BigInt(stakes);
    const end =
      net > 0 ? `a win of ${money(net)}` : net < 0 ? `a loss of ${money(-net)}` : 'neither a win nor a loss';
    return `${accountId ?? 'The bettors'} staked ${money(stakes)} and got ${money(back)} back: ${end}.`;
  });
  return [result, ...sums].join(' ');
}

export function VerificationSummary({ summary, isSignedByOtherKey }: FileCheckResult): VNode {
  const { ok, kind, period, receipt, counts, checkpoint, totals } = summary;
  const abandoned = <BulletList title={ABANDONED} points={summary.abandonedShoes.map(describeAbandoned)} />;
  if (isSignedByOtherKey) {
    return (
      <div class="panel">
        <p>
          <span class="verdict inconclusive">? Not checked</span>{' '}
          <strong>This {kind} is not signed with that key.</strong>
        </p>
        <p>
          So nothing in it was checked. The key may be another casino's, or from before or after the casino
          changed its key. Find the key that it used at the time. Until the {kind} verifies with a key that
          you trust, it proves nothing.
        </p>
      </div>
    );
  }
  if (!ok) {
    const faults = summary.failures.map(({ index, message }) =>
      index === null ? message : `Record ${index}: ${message}`,
    );
    return (
      <div class="alert">
        <p>
          <VerdictMark verdict="failed" /> <strong>This {kind} does not verify.</strong>
        </p>
        <BulletList title="What failed" points={faults} />
        {abandoned}
      </div>
    );
  }

  const coup = receipt?.cards && coupFromCards(receipt.cards);
  const facts = {
    Log: summary.origin,
    Checkpoint: checkpoint ? `${checkpoint.size} records, root ${checkpoint.root}` : 'None',
    ...(receipt
      ? { Round: receipt.roundId, Logged: period.lastLoggedAt && formatTime(period.lastLoggedAt) }
      : { Rounds: `${counts.settledRounds} settled, ${counts.voidRounds} void` }),
    ...(counts.roundsOnUnseenShoes > 0 && {
      'Weaker proof': describeUnseenShoes(counts.roundsOnUnseenShoes),
    }),
    Bets: counts.bets,
  };
  const rows = totals.map((each) => [
    each.currency,
    ...TOTALS.map((name) => formatByCode(each[name], each.currency, KNOWN_CURRENCIES)),
  ]);
  const recoveries = summary.recoveries.map(
    ({ at, lossless }) =>
      `${at}: ${lossless ? 'the house declares that nothing was lost' : 'records may have been lost'}.`,
  );
  return (
    <div class="panel">
      <p>
        <VerdictMark verdict="verified" /> <strong>This {kind} verifies.</strong>
      </p>
      {summary.abandonedShoes.length > 0 && <div class="alert">{abandoned}</div>}
      {receipt && <p>{describeReceipt(receipt, totals)}</p>}
      {coup && (
        <div class="felt small">
          <Hands coup={coup} game={receipt.game} />
        </div>
      )}
      <BulletList title="Recoveries from a restore or a failover" points={recoveries} />
      <details open={!receipt}>
        <summary>What was checked</summary>
        <DefinitionList facts={facts} />
        {rows.length > 0 && (
          <DataTable
            label="Totals"
            columns={['Currency', ...TOTALS.map(toLabel)]}
            rows={rows}
            firstNumericColumn={1}
          />
        )}
        <BulletList title="Checked" points={summary.checked} />
        <BulletList title="Not checked" points={summary.notChecked} />
      </details>
    </div>
  );
}
