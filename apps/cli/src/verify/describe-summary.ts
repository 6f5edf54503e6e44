import {
  ABANDONED,
  describeAbandoned,
  describeFailure,
  eventsOfSummary,
  factsOfSummary,
  RECORDS_ARE_AS_SIGNED,
  type Summary,
  SUMMARY_TOTALS,
  type Totals,
} from '#audit-log';
import { textTable } from '../lab/text-table.js';

const section = (title: string, items: readonly string[]): string[] =>
  items.length === 0 ? [] : [[title, ...items.map((item) => `- ${item}`)].join('\n')];

/** Returns the summary as a text report for people to read. */
export function describeSummary(summary: Summary): string {
  const { ok, kind, failures, totals, checked, notChecked } = summary;
  const setAside = `SET ASIDE: rows of the journal (${String(summary.setAsideRows)}) that the service does not sign. They are not in the log, and were not played.`;
  const warnings = [
    ...section(ABANDONED, summary.abandonedShoes.map(describeAbandoned)),
    ...(summary.setAsideRows ? [setAside] : []),
  ];
  if (!ok) {
    const signed = summary.isSigned ? [RECORDS_ARE_AS_SIGNED] : [];
    return [
      `FAILED: the ${kind} does not verify.`,
      ...failures.map(describeFailure),
      ...signed,
      ...warnings,
    ].join('\n\n');
  }
  return [
    `OK: the ${kind} verifies.`,
    ...warnings,
    describeScope(summary),
    ...(totals.length > 0 ? [describeTotals(totals)] : []),
    ...Object.entries(eventsOfSummary(summary)).flatMap(([title, events]) => section(title, events)),
    ...section('Checked', checked),
    ...section('Not checked', notChecked),
  ].join('\n\n');
}

function describeScope(summary: Summary): string {
  return Object.entries(factsOfSummary(summary))
    .map(([name, value]) => `${name.padEnd(16)}${value}`)
    .join('\n');
}

function describeTotals(totals: readonly Totals[]): string {
  return textTable([
    ['In minor units', ...totals.map(({ currency }) => currency)],
    ...SUMMARY_TOTALS.map((name) => [
      name,
      ...totals.map((each) => BigInt(each[name]).toLocaleString('en-US')),
    ]),
  ]);
}
