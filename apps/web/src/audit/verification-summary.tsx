import type { VNode } from 'preact';
import {
  ABANDONED,
  describeAbandoned,
  describeFailure,
  eventsOfSummary,
  factsOfSummary,
  RECORDS_ARE_AS_SIGNED,
  SUMMARY_TOTALS,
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

const MISSING_PROOF = {
  fetched:
    'The file holds no proof for your checkpoint, so this page fetched one from the service and checked it.',
  'needs-key': 'It holds no proof that the log has only grown since your checkpoint.',
  'other-log':
    'It holds no proof that the log has only grown since your checkpoint, and this service keeps another log. Check the file on the audit page of the service that it came from.',
};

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

export function VerificationSummary({ summary, isSignedByOtherKey, missingProof }: FileCheckResult): VNode {
  const { ok, kind, receipt, totals } = summary;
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
    return (
      <div class="alert">
        <p>
          <VerdictMark verdict="failed" /> <strong>This {kind} does not verify.</strong>
        </p>
        <BulletList title="What failed" points={summary.failures.map(describeFailure)} />
        {summary.isSigned && <p>{RECORDS_ARE_AS_SIGNED}</p>}
        {abandoned}
      </div>
    );
  }

  const coup = receipt?.cards && coupFromCards(receipt.cards);
  const facts = factsOfSummary(summary, formatTime);
  const rows = SUMMARY_TOTALS.map((name) => [
    toLabel(name),
    ...totals.map((each) => formatByCode(each[name], each.currency, KNOWN_CURRENCIES)),
  ]);
  return (
    <div class="panel">
      {missingProof && missingProof !== 'fetched' ? (
        <p>
          <span class="verdict inconclusive">? Partly checked</span>{' '}
          <strong>This {kind} is sound by itself, but was not compared with your checkpoint.</strong>
        </p>
      ) : (
        <p>
          <VerdictMark verdict="verified" /> <strong>This {kind} verifies.</strong>
          {facts.Period && ` It covers the period ${facts.Period}.`}
        </p>
      )}
      {missingProof && <p>{MISSING_PROOF[missingProof]}</p>}
      {summary.abandonedShoes.length > 0 && <div class="alert">{abandoned}</div>}
      {receipt && <p>{describeReceipt(receipt, totals)}</p>}
      {coup && (
        <div class="felt small">
          <Hands coup={coup} game={receipt.game} />
        </div>
      )}
      {Object.entries(eventsOfSummary(summary)).map(([title, events]) => (
        <BulletList title={title} points={events} />
      ))}
      <details open={!receipt}>
        <summary>What was checked</summary>
        <DefinitionList facts={facts} />
        {totals.length > 0 && (
          <DataTable
            label="Totals"
            columns={['Total', ...totals.map(({ currency }) => currency)]}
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
