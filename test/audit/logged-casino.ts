import { createHash } from 'node:crypto';
import { ContextFinder } from '#api/audit/context-finder';
import { subjectOf } from '#api/audit/log-layout';
import { verifyExport } from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import { dueAtMs } from '#beacon';
import { loggedPartOf } from '#casino';
import { keyAt, keyChain } from '#fair-shoe';
import { StackedCasino } from '../support/stacked-casino.js';
import { textOf } from './auditor.js';
import { Forger } from './forger.js';

export const forger = new Forger();

export const judge = (lines, trust = {}) =>
  verifyExport(nodePrimitives, [textOf(lines)], { verifierKey: forger.verifierKey, ...trust });

const keyOf = (shoeId, number) =>
  keyAt(keyChain(nodePrimitives, createHash('sha256').update(shoeId).digest()), number);

/** Decisions with real keys and cards, whose facts are kept as the log would keep them. */
export class LoggedCasino extends StackedCasino {
  records = [];

  constructor(private readonly relay?) {
    super();
    this.log({ type: 'upgraded', format: 2 });
  }

  /** No two records share a `loggedAt`, so that a period can start at any. */
  log(fact) {
    const logged = loggedPartOf({ at: this.now, ...fact }, true);
    const loggedAt = new Date(Date.parse(this.now) + this.records.length).toISOString();
    if (logged) this.records.push(JSON.parse(JSON.stringify({ ...logged, salt: '0'.repeat(32), loggedAt })));
  }

  run(command, actor?) {
    const result = super.run(command, actor);
    for (const fact of result.facts) this.log(fact);
    return result;
  }

  world() {
    const { relay } = this;
    const isOut = ({ round }) => dueAtMs(relay.chain, round) <= Date.parse(this.now);
    return {
      ...super.world(),
      hashes: nodePrimitives,
      seeds: {
        create: (shoeId) => ({ commitment: keyOf(shoeId, 0), sealedSeed: 'sealed' }),
        keyOf: ({ id }, number) => keyOf(id, number),
        isDamaged: () => false,
      },
      beacons: relay && {
        current: () => ({ chain: relay.chain, newestAtMs: 0 }),
        isOut,
        signatureOf: (beacon) => (isOut(beacon) ? relay.signatureOf(beacon.round) : undefined),
      },
    };
  }
}

/** Returns what the service's own finder picks from before `start`. */
function contextOf(records, start, indexes) {
  const stored = records.map((record, index) => ({ index, text: JSON.stringify(record) }));
  const earlier = (fits) => stored.slice(0, start).filter(({ index }) => fits(records[index]));
  const reader = {
    entries: ({ subjectId }) => earlier((record) => subjectId.in.includes(subjectOf(record))),
    dealIndexesOf: (shoeIds) =>
      earlier(({ key, shoeId }) => key && shoeIds.includes(shoeId)).map(({ index }) => index),
  };
  return new ContextFinder(reader, start).neededBy(indexes.map((index) => stored[index]));
}

/** Returns the export of the period that follows record `start`. */
export async function periodAfter(records, start) {
  const context = await contextOf(records, start, [...records.keys()].slice(start));
  return forger.export(records, { start, from: records[start + 1].loggedAt, context });
}

export async function receiptOf(records, roundId, accountId = null) {
  const isShown = (record) =>
    record.roundId === roundId && (!record.bets || record.accountId === (accountId ?? record.accountId));
  const own = [...records.keys()].filter((index) => isShown(records[index]));
  return forger.receipt(records, [...(await contextOf(records, own[0], own)), ...own], roundId, accountId);
}

/** Returns the records up to the last that fits, which is changed. */
export function endingWith(records, fits, fields) {
  const index = records.findLastIndex(typeof fits === 'string' ? ({ type }) => type === fits : fits);
  return [...records.slice(0, index), { ...records[index], ...fields }];
}
