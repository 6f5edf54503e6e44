import { type Fact, isLoggedInFormat1, type LoggedFact, type RowChange, type State } from '#casino';
import { throwViolation } from '../errors.js';
import { hasField } from './read-record.js';

/** Whether a record can only come after `upgraded`. Token revocations are also logged just before it. */
const needsFormat2 = (record: LoggedFact): boolean =>
  record.version > 1 ||
  (hasField(record, 'sessionId') && record.sessionId !== undefined) ||
  (hasField(record, 'brandId') && record.brandId !== undefined) ||
  (!isLoggedInFormat1(record.type) && record.type !== 'upgraded' && record.type !== 'tokens-revoked');

/**
 * A log is in format 1 until its `upgraded` record, which may come late or never. The service writes only format 2,
 * so this class holds all that the verifier must know about the earlier records.
 */
export class UpgradeTracker {
  isUpgraded = false;

  /** A part of a log may start after `upgraded`. Any record that needs format 2 then shows that it came. */
  inferFrom(record: LoggedFact): void {
    this.isUpgraded ||= needsFormat2(record);
  }

  expectAllowed(record: LoggedFact): void {
    if (!this.isUpgraded && needsFormat2(record))
      throwViolation('Such a record is logged only after the upgrade.');
  }

  /** Format 1 did not log token revocations, so the upgrade first logs the epoch that each account has reached. */
  acceptUnloggedEpoch(state: State, { accountId, tokenEpoch }: LoggedFact<'tokens-revoked'>): void {
    const account = state.find('account', accountId);
    if (!this.isUpgraded && account?.tokenEpoch === 0)
      state.put(['account', { ...account, tokenEpoch: tokenEpoch - 1 }]);
  }

  /** Returns a fact's rows as they were stored at the time. A round that opened in format 1 has no totals. */
  asStored(fact: Fact, changes: RowChange[]): RowChange[] {
    if (this.isUpgraded || fact.type !== 'round-opened') return changes;
    return changes.map((change) =>
      change[0] === 'round' ? ['round', { ...change[1], totals: null }] : change,
    );
  }
}
