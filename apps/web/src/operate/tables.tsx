import type { ComponentChildren, VNode } from 'preact';
import type { Schemas } from '#client';
import type { BetType } from '#client/rules';
import { type Currency, formatByCode } from '../parts/money.js';
import { betName, toLabel } from '../parts/names.js';
import type { Action } from './action.js';
import { ActionButton } from './action-button.js';
import type { Access } from './sign-in.js';
import { dealAction, openAction, statusAction, voidAction } from './table-actions.js';
import {
  describeDelay,
  describeProgress,
  describeResult,
  describeVoidBar,
  describeWarning,
  type TableState,
} from './table-words.js';
import { useServiceTime } from './use-tables.js';

interface Props extends Access {
  currencies: Currency[];
  /** Null while refreshing fails. The countdowns then stand still. */
  receivedAtMs: number | null;
  onAction: (action: Action) => void;
}
type CardProps = Props & { table: TableState };

/** Pause and Resume each keep a place of their own, so that clicking one twice cannot undo it. */
function Buttons({ client, table, onAction, mayVoid }: CardProps & { mayVoid: boolean }): VNode {
  const { id, mode, status, openRound } = table;
  const round = openRound && { ...openRound, tableId: id };
  const button = (label: string, action: Action, isOn = true): VNode => (
    <ActionButton key={label} label={label} action={action} isOff={!isOn} onAction={onAction} />
  );
  return (
    <p class="row">
      {button('Pause', statusAction(client, table, 'paused'), status === 'open')}
      {button('Resume', statusAction(client, table, 'open'), status === 'paused')}
      {mode === 'dealer' &&
        (round
          ? button('Deal', dealAction(client, table, round))
          : button('Open a round', openAction(client, table), status === 'open'))}
      {round && button('Void', voidAction(client, table, round), mayVoid)}
    </p>
  );
}

function describeTotals(totals: Schemas['CurrencyTotals'], { table, currencies }: CardProps): string {
  const { currency, bettors, stakes, greatestWin } = totals;
  const money = (amount: number): string => formatByCode(amount, currency, currencies);
  const spots = Object.entries(stakes).map(
    ([type, sum]) => `${betName(type as BetType, table.game)} ${money(sum)}`,
  );
  return `${bettors} ${bettors === 1 ? 'bettor' : 'bettors'}: ${spots.join(', ')}. Greatest win ${money(greatestWin)}.`;
}

/** Draws what changes with the time. The children are drawn only when the table is read again. */
function TableCard(props: CardProps & { children: ComponentChildren }): VNode {
  const { scopes, table, receivedAtMs, children } = props;
  const { id, name, mode, currency, status } = table;
  const nowMs = useServiceTime(table, receivedAtMs);
  const [delay, voidBar] = [describeDelay(table, nowMs), describeVoidBar(table, nowMs)];
  return (
    <section class="panel" aria-label={`${name} (${id})`}>
      <h3>
        {name}{' '}
        <span class={`verdict ${delay ? 'failed' : status === 'open' ? 'verified' : 'inconclusive'}`}>
          {delay && status === 'open' ? 'Waiting' : toLabel(status)}
        </span>
      </h3>
      <p class="quiet">
        {id}, {mode}, {currency}
      </p>
      {scopes.tables && <Buttons {...props} mayVoid={!voidBar} />}
      {mode !== 'solo' && <p class="progress">{describeProgress(table, nowMs)}</p>}
      {delay && <p class="alert">{delay}</p>}
      {voidBar &&
        (delay ? (
          <p>{voidBar}</p>
        ) : (
          <p class="quiet">The beacon decides this round, so it cannot be voided now.</p>
        ))}
      {children}
    </section>
  );
}

function TableFacts(props: CardProps): VNode {
  const { table } = props;
  const { openRound, lastRound, warnings } = table;
  return (
    <>
      {openRound?.totals?.length === 0 && <p>No bets yet.</p>}
      {openRound?.totals?.map((totals) => (
        <p>{describeTotals(totals, props)}</p>
      ))}
      {lastRound && (
        <p class="quiet">
          Round {lastRound.number} {describeResult(lastRound, table)}
        </p>
      )}
      {warnings.map((warning) => (
        <p class="caution">{describeWarning(warning, table)}</p>
      ))}
    </>
  );
}

export function TableList({ tables, ...props }: Props & { tables: TableState[] }): VNode {
  return (
    <>
      <h2>Tables</h2>
      <div class="columns">
        {tables.map((table) => (
          <TableCard key={table.id} {...props} table={table}>
            <TableFacts {...props} table={table} />
          </TableCard>
        ))}
        {tables.length === 0 && <p>None is open or paused.</p>}
      </div>
    </>
  );
}
