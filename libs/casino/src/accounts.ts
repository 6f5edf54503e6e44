import { checkBrand, defaultWalletOf } from './brands.js';
import { exponentOf } from './currencies.js';
import {
  type Command,
  type Decision,
  type FactOrRefusal,
  keyNameOfActor,
  type RequiredRows,
  type DecisionContext,
} from './decision.js';
import { pickFields } from './field-schemas.js';
import { ACCOUNT_TERMS, type AccountTerms } from './records.js';
import { Refusal } from './refusals.js';
import type { AccountRow } from './rows.js';
import type { RowMappers, State } from './state.js';
import { copySuspension } from './suspensions.js';

export type NewAccount = AccountTerms & { accountId: string; externalId?: string };

function checkExternalId(state: State, { externalId, brandId, currency }: NewAccount): Refusal | undefined {
  if (externalId === undefined) return undefined;
  const isTaken = state
    .all('account')
    .some(
      (each) =>
        each.externalId === externalId && each.brandId === (brandId ?? null) && each.currency === currency,
    );
  return isTaken
    ? new Refusal(
        'already-exists',
        `An account in ${currency} has this externalId already. Find it with GET /v1/accounts.`,
      )
    : undefined;
}

export function accountOpened(
  state: State,
  { now }: DecisionContext,
  terms: NewAccount & { by: string | null },
): FactOrRefusal<'account-opened'> {
  const { accountId, currency, brandId, by, externalId = null } = terms;
  const currencyExponent = exponentOf(state, currency);
  if (currencyExponent instanceof Refusal) return currencyExponent;
  if (state.find('account', accountId)) {
    return new Refusal(
      'already-exists',
      `Account ${accountId} exists already. Use it, or choose another id.`,
    );
  }
  const refusal = checkBrand(state, brandId) ?? checkExternalId(state, terms);
  return (
    refusal ?? {
      type: 'account-opened',
      at: now,
      accountId,
      ...pickFields(ACCOUNT_TERMS, terms),
      by,
      private: { currencyExponent, externalId },
    }
  );
}

/** Opens an account, which starts suspended if its person is. */
export function* openForPerson(
  state: State,
  context: DecisionContext,
  terms: NewAccount & { by: string | null },
): Decision {
  yield accountOpened(state, context, terms);
  yield* copySuspension(state, context, terms.accountId);
}

export const needsOfNewAccount = ({
  accountId,
  externalId,
  brandId,
  currency,
}: Omit<NewAccount, 'wallet'>): RequiredRows => ({
  of: 'account',
  accountId,
  externalId,
  brandId,
  currencies: [currency],
});

export const openAccount = (terms: Omit<NewAccount, 'wallet'> & Partial<NewAccount>): Command => ({
  needs: needsOfNewAccount(terms),
  decide(state, context, actor) {
    const { wallet = defaultWalletOf(state, terms.brandId) } = terms;
    return openForPerson(state, context, { ...terms, wallet, by: keyNameOfActor(actor) });
  },
});

/** This type fails to compile if an account term has no column in schema.prisma. */
type TermColumns = Pick<AccountRow, keyof AccountTerms>;

const TERM_NAMES = Object.keys(ACCOUNT_TERMS) as (keyof AccountTerms)[];

const columnsOf = (terms: AccountTerms): TermColumns =>
  Object.fromEntries(TERM_NAMES.map((name) => [name, terms[name] ?? null])) as TermColumns;

export const ACCOUNT_ROWS: RowMappers<'account-opened'> = {
  'account-opened'(fact) {
    const row: AccountRow = {
      id: fact.accountId,
      ...columnsOf(fact),
      ...fact.private,
      status: 'active',
      isSuspendedByHouse: null,
      balance: fact.wallet === 'internal' ? 0 : null,
      openStakes: 0,
      openExposure: 0,
      ledgerSequence: 0,
      tokenEpoch: 0,
      lastSoloRoundAt: null,
      createdAt: fact.at,
    };
    return [['account', row]];
  },
};
