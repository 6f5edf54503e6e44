import type { ComponentChildren, VNode } from 'preact';
import type { Bet } from '#client';
import { DataTable, DefinitionList } from '../parts/data-table.js';
import { LoadingOrError } from '../parts/loading-or-error.js';
import { formatByCode } from '../parts/money.js';
import { betName, formatTime, toLabel } from '../parts/names.js';
import { useLoaded } from '../parts/use-loaded.js';
import { PAGE_SIZE, Report } from './report.js';
import { type ViewProps, withTimes } from './view.js';

/** A refused debit or a rollback has no bets, so the transaction itself is shown too. */
function WalletTransaction({ client, currencies, id }: ViewProps & { id: string }): VNode {
  const { value, error } = useLoaded(
    (signal) => client.get('/v1/wallet-transactions/{id}', { path: { id }, signal }),
    [],
  );
  if (!value) return <LoadingOrError error={error} />;
  const facts = {
    'Wallet transaction': `${toLabel(value.kind)} of ${formatByCode(value.amount, value.currency, currencies)}`,
    Status: toLabel(value.status),
    Account: value.accountId,
    ...(value.brandId && { Brand: value.brandId }),
    Made: formatTime(value.createdAt),
  };
  return <DefinitionList facts={facts} />;
}

/** One person has an account for each currency, and two casinos may use the same id for different people. */
function AccountsOfBettor({ client, filters: { externalId, brandId } }: ViewProps): VNode {
  const query = { externalId, brandId, limit: PAGE_SIZE };
  const { value, error } = useLoaded((signal) => client.get('/v1/accounts', { query, signal }), []);
  if (!value) return <LoadingOrError error={error} />;
  const rows = value.data.map((account) => [account.id, account.brandId ?? 'No brand', account.currency]);
  return (
    <DataTable
      label="Accounts with this id"
      columns={['Account with this id', 'Brand', 'Currency']}
      rows={rows}
    />
  );
}

export function Bets(props: ViewProps): VNode {
  const { tables, currencies, filters, openRound } = props;
  const show = (bets: Bet[]): VNode => {
    const hasDebits = bets.some(({ debitId }) => debitId !== null);
    const hasBrands = bets.some(({ brandId }) => brandId !== null);
    const columns = [
      'Placed',
      ...(hasBrands ? ['Brand'] : []),
      'Account',
      'Table',
      ...(hasDebits ? ['Debit'] : []),
      'Bet',
      'Outcome',
      'Stake',
      'Payout',
    ];
    const rowOf = ({ settlement, ...bet }: Bet): ComponentChildren[] => [
      <button type="button" class="link" onClick={() => openRound(bet.roundId)}>
        {formatTime(bet.placedAt)}
      </button>,
      ...(hasBrands ? [<span class="name">{bet.brandId ?? 'No brand'}</span>] : []),
      bet.accountId,
      <span class="name">{bet.tableId}</span>,
      ...(hasDebits ? [bet.debitId] : []),
      betName(bet.type, tables.find(({ id }) => id === bet.tableId)?.game ?? 'mini-baccarat'),
      toLabel(settlement?.outcome ?? 'open'),
      formatByCode(bet.amount, bet.currency, currencies),
      settlement ? formatByCode(settlement.payout, bet.currency, currencies) : '–',
    ];
    return (
      <DataTable
        label="Bets"
        columns={columns}
        rows={bets.map(rowOf)}
        firstNumericColumn={columns.length - 2}
      />
    );
  };
  return (
    <>
      {filters.externalId && <AccountsOfBettor {...props} />}
      {filters.walletTransactionId && <WalletTransaction {...props} id={filters.walletTransactionId} />}
      <Report
        {...props}
        route="/v1/bets"
        queryOf={(given) => ({ ...withTimes(given), limit: PAGE_SIZE })}
        show={show}
        none="No bets were placed that match this search."
      />
    </>
  );
}
