import { type Fact, isIsoCurrency, type LoggedFact, type State, versionOf } from '#casino';
import { expectSame } from '../faults.js';

type Naming = LoggedFact<'account-opened' | 'transfer' | 'table-rules'>;

const isNaming = (record: LoggedFact): record is Naming =>
  record.type === 'account-opened' || record.type === 'transfer' || record.type === 'table-rules';

const hasIsoForm = (code: string): boolean => /^[A-Z]{3}$/.test(code);

/** Whether a record has the version that it would have if ISO 4217 listed its currency. */
const treatsAsIso = (record: Naming): boolean =>
  hasIsoForm(record.currency) && record.version === versionOf({ ...record, currency: 'EUR' } as Fact);

/** Codes that no record has made and ISO 4217 does not list: it may have dropped them, or a file may start too late. */
export class UnlistedCurrencies {
  readonly codes = new Set<string>();
  private lent: string[] = [];

  constructor(private readonly isWholeLog: boolean) {}

  /** For one record only, since a dropped code may be made later. */
  lend(state: State, record: LoggedFact): void {
    if (!isNaming(record)) return;
    const others = record.type === 'table-rules' ? Object.keys(record.rules.currencies ?? {}) : [];
    for (const id of [record.currency, ...others]) {
      if (isIsoCurrency(id) || state.find('currency', id)) continue;
      const mayBeDropped = id === record.currency ? treatsAsIso(record) : hasIsoForm(id);
      if (this.isWholeLog && !mayBeDropped && !this.codes.has(id)) continue;
      this.codes.add(id);
      this.lent.push(id);
      state.put(['currency', { id, exponent: 0, play: false, createdAt: '' }]);
    }
  }

  takeBack(state: State): void {
    while (this.lent.length > 0) state.forget('currency', this.lent.pop() as string);
  }

  expectVersion(record: LoggedFact, fact: Fact): void {
    if (isNaming(record) && this.lent.includes(record.currency) && treatsAsIso(record)) return;
    expectSame('The version', record.version, versionOf(fact));
  }
}
