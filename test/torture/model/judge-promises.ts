import type { Findings } from '../findings.js';
import * as facts from './facts.js';
import type { Rows } from './rows.js';

/** What the service does by itself needs no acknowledgement, but must match one if there was. */
function* storedFacts(rows: Rows): Generator<[fact: facts.Fact, needsRequest: boolean]> {
  for (const account of rows.accounts) yield [facts.accountFact(account), true];
  for (const session of rows.sessions) {
    yield [facts.sessionFact(session), true];
    yield [facts.finalStakesFact(session), false];
  }
  for (const version of rows.ruleVersions) yield [facts.rulesFact(version), true];
  for (const shoe of rows.shoes) if (shoe.accountId !== null) yield [facts.shoeFact(shoe), true];
  for (const round of rows.rounds) {
    const isTimed = round.mode === 'timed';
    yield [facts.openingFact(round), !isTimed];
    const endsByClock = isTimed ? round.status === 'settled' : round.voidCause === 'timeout';
    const needsRequest = !endsByClock && round.voidCause !== 'failover';
    if (round.status !== 'open') yield [facts.endingFact(round), needsRequest];
  }
  for (const bet of rows.bets) yield [facts.betFact(bet), true];
  for (const each of rows.settlements) yield [facts.settlementFact(each), each.refundCause === 'cancel'];

  for (const [place, entry] of rows.ledger.entries()) {
    const { roundId, accountId, balanceAfter } = entry;
    const next = rows.ledger[place + 1];
    if (roundId === null) yield [facts.transferFact(entry), true];
    else if (next?.roundId !== roundId) yield [facts.balanceFact(roundId, accountId, balanceAfter), false];
  }
}

/** What answers and events have told, by subject. Judging empties both maps, since copies would be large. */
export interface Told {
  answered: Map<string, string>;
  announced: Map<string, string>;
}

/** Once every request has had a definite answer, the rows and the acknowledgements must match one to one. */
export function judgePromises(
  rows: Rows,
  { answered, announced }: Told,
  isAllAnswered: boolean,
  findings: Findings,
): void {
  for (const [[subject, stored], needsRequest] of storedFacts(rows)) {
    findings.compare('Stored, but not as announced', subject, stored, announced.get(subject) ?? stored);
    announced.delete(subject);
    const promised = answered.get(subject);
    answered.delete(subject);
    if (promised !== undefined) findings.compare('Stored, but not as answered', subject, stored, promised);
    else if (needsRequest && isAllAnswered)
      findings.add('Stored, but refused or never asked for', `${subject}: ${stored}`);
  }
  for (const [subject, content] of answered)
    findings.add('Acknowledged, but not stored', `${subject}: ${content}`);
  for (const [subject, content] of announced)
    findings.add('Announced, but not stored', `${subject}: ${content}`);
}
