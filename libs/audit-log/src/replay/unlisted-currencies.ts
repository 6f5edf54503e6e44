import { type Fact, ISO_EXPONENTS, isIsoCurrency, type LoggedFact, type State, versionOf } from '#casino';
import { expectSame } from '../errors.js';

type RecordWithCurrency = LoggedFact<'account-opened' | 'transfer' | 'table-rules'>;

const namesCurrency = (record: LoggedFact): record is RecordWithCurrency =>
  record.type === 'account-opened' || record.type === 'transfer' || record.type === 'table-rules';

const hasIsoForm = (code: string): boolean => /^[A-Z]{3}$/.test(code);

/** Whether a record has the version that it would have if ISO 4217 listed its currency. */
const treatsAsIso = (record: RecordWithCurrency): boolean =>
  hasIsoForm(record.currency) && record.version === versionOf({ ...record, currency: 'EUR' } as Fact);

/**
 * The currency codes that no record has created and ISO 4217 does not list. Either the standard has dropped such a
 * code, or the file starts after the currency was created.
 */
export class UnlistedCurrencies {
  readonly codes = new Set<string>();
  private assumed: string[] = [];

  constructor(private readonly isWholeLog: boolean) {}

  /**
   * Assumes that the record's unlisted currencies exist. This lasts for one record, because a dropped code may be
   * created later.
   */
  assume(state: State, record: LoggedFact): void {
    if (!namesCurrency(record)) return;
    const others = record.type === 'table-rules' ? Object.keys(record.rules.currencies ?? {}) : [];
    for (const id of [record.currency, ...others]) {
      if (isIsoCurrency(id) || state.find('currency', id)) continue;
      // A code that is known to be withdrawn needs no note, because it did exist.
      const exponent = ISO_EXPONENTS.get(id);
      if (exponent === undefined) {
        const mayBeDropped = id === record.currency ? treatsAsIso(record) : hasIsoForm(id);
        if (this.isWholeLog && !mayBeDropped && !this.codes.has(id)) continue;
        this.codes.add(id);
      }
      this.assumed.push(id);
      state.put(['currency', { id, exponent: exponent ?? 0, play: false, createdAt: '' }]);
    }
  }

  restore(state: State): void {
    while (this.assumed.length > 0) state.forget('currency', this.assumed.pop() as string);
  }

  expectVersion(record: LoggedFact, fact: Fact): void {
    if (namesCurrency(record) && this.assumed.includes(record.currency) && treatsAsIso(record)) return;
    expectSame('The version', record.version, versionOf(fact));
  }
}
