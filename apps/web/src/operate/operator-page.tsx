import { useQuery, useQueryClient } from '@tanstack/preact-query';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { randomId } from '#client';
import { loadCatalog } from '../parts/catalog.js';
import { LoadingOrError } from '../parts/loading-or-error.js';
import { describeError } from '../parts/staff-errors.js';
import type { Action, Report } from './action.js';
import { BrandWallets } from './brand-wallets.js';
import { ConfirmDialog } from './confirm-dialog.js';
import { HeldCalls } from './held-calls.js';
import { type Access, isKeyEnded } from './sign-in.js';
import { StuckCalls } from './stuck-calls.js';
import { describeEnding, describeWaitingTables } from './table-words.js';
import { TableList } from './tables.js';
import { useTables } from './use-tables.js';

const CATALOG_REFRESH_MS = 60_000;
const CATALOG_RETRY_MS = 2000;

export function OperatorPage({ onSignOut, ...access }: Access & { onSignOut: () => void }): VNode {
  const queries = useQueryClient();
  const [actionToConfirm, setActionToConfirm] = useState<Action | null>(null);
  const [report, setReport] = useState<(Report & { atMs: number }) | null>(null);
  const { data, error } = useTables(access.client);
  const hasKeyEnded = isKeyEnded(error);
  const catalog = useQuery({
    queryKey: ['catalog'],
    queryFn: ({ signal }) => loadCatalog(access.client, signal),
    refetchInterval: ({ state }) => !hasKeyEnded && (state.data ? CATALOG_REFRESH_MS : CATALOG_RETRY_MS),
  });
  const messageBox = useRef<HTMLDivElement>(null);
  // The focus moves to the message, because the button that had it may be gone.
  useEffect(() => {
    if (report || hasKeyEnded) messageBox.current?.focus({ preventScroll: true });
  }, [report, hasKeyEnded]);
  const finish = (action: Action, outcome: Report | Error): void => {
    setActionToConfirm((now) => (now === action ? null : now));
    const shown = outcome instanceof Error ? { text: describeError(outcome), isFailure: true } : outcome;
    setReport({ ...shown, atMs: performance.now() });
    void queries.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'catalog' });
  };
  const start = (action: Action): void => {
    setReport(null);
    if (action.confirmation) setActionToConfirm(action);
    else
      void action.send({ idempotencyKey: randomId(), isRepeat: false }, '').then(
        (done) => finish(action, done),
        (failure: unknown) => finish(action, failure as Error),
      );
  };
  if (!data || !catalog.data) return <LoadingOrError error={error ?? catalog.error} />;

  const { tables, askedAtMs, receivedAtMs } = data;
  const shared = { ...access, currencies: [...catalog.data.currencies, ...tables], onAction: start };
  const waiting = describeWaitingTables(tables);
  // Tables that were read before a round was opened do not have it yet.
  const ending = report?.round && askedAtMs >= report.atMs ? describeEnding(report.round, tables) : undefined;
  return (
    <>
      <div ref={messageBox} class="news" role="status" tabIndex={-1}>
        {hasKeyEnded ? (
          <p class="alert">
            Your key has been revoked or replaced. This page no longer refreshes, and its buttons are off.{' '}
            <button type="button" onClick={onSignOut}>
              Sign in again
            </button>
          </p>
        ) : (
          <>
            {report && (
              <p class={report.isFailure ? 'alert' : 'panel'}>
                {ending ?? report.text}{' '}
                <button type="button" class="link" onClick={() => setReport(null)}>
                  Dismiss
                </button>
              </p>
            )}
            {waiting && <p class="alert">{waiting}</p>}
            {error && <p class="alert">What you see may be out of date. {describeError(error)}</p>}
          </>
        )}
      </div>
      <fieldset disabled={hasKeyEnded}>
        {access.scopes.read && <HeldCalls {...shared} />}
        <TableList {...shared} tables={tables} receivedAtMs={error ? null : receivedAtMs} />
        {access.scopes.read && (
          <>
            <h2 id="wallet-calls">Stuck wallet calls</h2>
            <div class="panel">
              <StuckCalls {...shared} />
            </div>
          </>
        )}
        {access.isOperator && <BrandWallets {...shared} />}
      </fieldset>
      {actionToConfirm?.confirmation && !hasKeyEnded && (
        <ConfirmDialog
          action={actionToConfirm}
          confirmation={actionToConfirm.confirmation}
          ending={actionToConfirm.round && describeEnding(actionToConfirm.round, tables)}
          onDone={(outcome) => finish(actionToConfirm, outcome)}
          onClose={() => setActionToConfirm(null)}
        />
      )}
    </>
  );
}
