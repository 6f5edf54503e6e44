// A suspension is of a person: all the accounts that have one brand and one external id. The log holds no external ids,
// so each account's change is a record of its own, and only the service can check the rules that span accounts.
import {
  type Actor,
  type Command,
  type Decision,
  type DecisionContext,
  type FactOrRefusal,
  keyNameOfActor,
  type RequiredRows,
} from './decision.js';
import type { RecordFields } from './records.js';
import { invalid, notFound, Refusal } from './refusals.js';
import type { AccountRow } from './rows.js';
import type { RowMappers, State } from './state.js';
import { statusChangeRow } from './status-changes.js';

type Person = Pick<AccountRow, 'brandId' | 'externalId'>;

const COPIED_REASON = 'Another account of this person is suspended.';

const isBrand = (actor: Actor): boolean => actor.role === 'key' && actor.brandId !== undefined;

/** Returns the account, and then the other accounts of its person. */
function accountsOfPerson(state: State, account: AccountRow): AccountRow[] {
  const { id, brandId, externalId } = account;
  if (externalId === null) return [account];
  const isSamePerson = (each: AccountRow): boolean =>
    each.externalId === externalId && each.brandId === brandId;
  return [account, ...state.all('account').filter((each) => each.id !== id && isSamePerson(each))];
}

const needsOfPerson = (accountId: string, person?: Person): RequiredRows =>
  person?.externalId
    ? { of: 'person', accountId, externalId: person.externalId, brandId: person.brandId ?? undefined }
    : { of: 'account', accountId };

/** Refuses a brand's key while the house has suspended the person. `action` completes "only the house can …". */
export function checkHouseSuspension(
  state: State,
  actor: Actor,
  account: AccountRow,
  action: string,
): Refusal | undefined {
  return isBrand(actor) && accountsOfPerson(state, account).some((each) => each.isSuspendedByHouse)
    ? new Refusal(
        'forbidden',
        `The house has suspended account ${account.id}, so only the house can ${action}.`,
      )
    : undefined;
}

export function accountStatusChanged(
  state: State,
  context: DecisionContext,
  {
    accountId,
    after,
    by,
    reason,
    isByHouse = false,
  }: Omit<RecordFields['account-status'], 'before'> & { isByHouse?: boolean },
): FactOrRefusal<'account-status'> {
  const before = state.find('account', accountId)?.status;
  if (!before) return notFound('account', accountId);
  if (before === after) return invalid('status', `of account ${accountId} is ${after} already`);
  const unlogged = { id: context.newId('unlogged'), isByHouse };
  return { type: 'account-status', at: context.now, accountId, before, after, by, reason, private: unlogged };
}

export function suspensionUpheld(
  state: State,
  { now }: DecisionContext,
  { accountId, by, reason }: RecordFields['suspension-upheld'],
): FactOrRefusal<'suspension-upheld'> {
  const status = state.find('account', accountId)?.status;
  if (!status) return notFound('account', accountId);
  if (status !== 'suspended') return invalid('status', `of account ${accountId} is not suspended`);
  return { type: 'suspension-upheld', at: now, accountId, by, reason };
}

/** Suspends an active account if another account of its person is suspended. */
export function* copySuspension(state: State, context: DecisionContext, accountId: string): Decision {
  const account = state.get('account', accountId);
  const suspended = accountsOfPerson(state, account).filter(({ status }) => status === 'suspended');
  if (account.status === 'suspended' || suspended.length === 0) return;
  const isByHouse = suspended.some((each) => each.isSuspendedByHouse);
  yield accountStatusChanged(state, context, {
    accountId,
    after: 'suspended',
    by: null,
    reason: COPIED_REASON,
    isByHouse,
  });
}

/** Release 0.2.0 suspended one account at a time. This extends such a suspension to another account of the person. */
export const extendSuspension = (account: Person & { id: string }): Command => ({
  needs: needsOfPerson(account.id, account),
  decide: (state, context) => copySuspension(state, context, account.id),
});

/** Changes the status of all of a person's accounts. `person` is needed if the account has an external id. */
export const changeAccount = (
  accountId: string,
  after: AccountRow['status'],
  reason: string | null,
  person?: Person,
): Command => ({
  needs: needsOfPerson(accountId, person),
  *decide(state, context, actor) {
    const account = state.find('account', accountId);
    if (!account) return yield notFound('account', accountId);
    const refusal = after === 'active' && checkHouseSuspension(state, actor, account, 'make it active');
    if (refusal) return yield refusal;

    const isByHouse = !isBrand(actor);
    for (const { id, status, isSuspendedByHouse } of accountsOfPerson(state, account)) {
      const terms = { accountId: id, by: keyNameOfActor(actor), reason };
      if (status !== after) yield accountStatusChanged(state, context, { ...terms, after, isByHouse });
      else if (after === 'suspended' && isByHouse && !isSuspendedByHouse)
        yield suspensionUpheld(state, context, terms);
    }
  },
});

export const SUSPENSION_ROWS: RowMappers<'account-status' | 'suspension-upheld'> = {
  'account-status': (fact, state) => [
    statusChangeRow(fact),
    state.changed('account', fact.accountId, {
      status: fact.after,
      isSuspendedByHouse: fact.after === 'suspended' ? fact.private.isByHouse : null,
    }),
  ],
  'suspension-upheld': ({ accountId }, state) => [
    state.changed('account', accountId, { isSuspendedByHouse: true }),
  ],
};
