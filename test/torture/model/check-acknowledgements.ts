import type { Findings } from '../support/findings.js';
import * as claims from './claims.js';
import type { Rows } from './rows.js';

/**
 * Yields a claim for each stored row. What the service does by itself needs no acknowledgement, but must match one if
 * it exists.
 */
function* storedClaims(rows: Rows): Generator<[claim: claims.Claim, needsRequest: boolean]> {
  for (const account of rows.accounts) yield [claims.accountClaim(account), true];
  for (const session of rows.sessions) {
    yield [claims.sessionClaim(session), true];
    yield [claims.finalStakesClaim(session), false];
  }
  for (const version of rows.ruleVersions) yield [claims.rulesClaim(version), true];
  for (const shoe of rows.shoes) if (shoe.accountId !== null) yield [claims.shoeClaim(shoe), true];
  for (const round of rows.rounds) {
    const isTimed = round.mode === 'timed';
    yield [claims.openingClaim(round), !isTimed];
    const endsByClock = isTimed ? round.status === 'settled' : round.voidCause === 'timeout';
    const needsRequest = !endsByClock && round.voidCause !== 'failover';
    if (round.status !== 'open') yield [claims.endingClaim(round), needsRequest];
  }
  for (const bet of rows.bets) yield [claims.betClaim(bet), true];
  for (const each of rows.settlements) yield [claims.settlementClaim(each), each.refundCause === 'cancel'];

  for (const [place, entry] of rows.ledger.entries()) {
    const { roundId, accountId, balanceAfter } = entry;
    const next = rows.ledger[place + 1];
    if (roundId === null) yield [claims.transferClaim(entry), true];
    else if (next?.roundId !== roundId) yield [claims.balanceClaim(roundId, accountId, balanceAfter), false];
  }
}

/** What responses and events have said, by subject. The check empties both maps, because copies would be large. */
export interface Reported {
  answered: Map<string, string>;
  announced: Map<string, string>;
}

/** Once every request has had a definite response, the rows and the acknowledgements must match one to one. */
export function checkAcknowledgements(
  rows: Rows,
  { answered, announced }: Reported,
  isAllAnswered: boolean,
  findings: Findings,
): void {
  for (const [[subject, stored], needsRequest] of storedClaims(rows)) {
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
