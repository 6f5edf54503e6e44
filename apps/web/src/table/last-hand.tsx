import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Bet } from '#client';
import { type Game, totalStake } from '#client/rules';
import { words } from '../parts/locale.js';
import { type Currency, formatMoney } from '../parts/money.js';
import { resultInWords } from '../parts/names.js';
import { Payouts } from '../parts/payouts.js';
import { totalPayout, wasAtStake } from '../parts/stakes.js';
import { VerdictMark } from '../parts/verification-steps.js';
import type { SeatContext } from './betting.js';
import { type CheckedHand, useCheck } from './checks.js';
import type { Hand } from './view.js';

function summaryOf({ round, bets }: Hand, game: Game, currency: Currency): string {
  const { summary, won, lost, even } = words.lastHand;
  const net = totalPayout(bets) - totalStake(bets);
  const money = net === 0 ? even : (net > 0 ? won : lost)(formatMoney(Math.abs(net), currency));
  return `${summary(round.number, resultInWords(round, game))} ${bets.some(wasAtStake) ? money : ''}`;
}

interface Props extends SeatContext {
  title: string;
  hand: Hand | undefined;
  /** False while the cards are being turned. */
  isShown: boolean;
  accepted: Bet[];
  onOpen: (hand: CheckedHand) => void;
}

export function LastHand({
  connection,
  account,
  view,
  title,
  hand,
  isShown,
  accepted,
  onChecked,
  onOpen,
}: Props): VNode {
  const checked = useCheck(connection, hand, accepted);
  const verification = checked?.verification;
  useEffect(() => {
    if (checked) onChecked(checked);
  }, [verification]);

  const shown = isShown ? hand : undefined;
  const { beacon } = hand?.round ?? {};
  const isSigned = verification?.checks.some(
    ({ name, verdict }) => name === 'beacon' && verdict === 'verified',
  );
  return (
    <section class="panel last-hand" aria-label={title}>
      <h2>{title}</h2>
      <div role="status">
        {shown && (
          <p class="summary">
            {summaryOf(shown, view.table.game, account)}{' '}
            {verification ? <VerdictMark verdict={verification.verdict} /> : words.lastHand.checking}
          </p>
        )}
      </div>
      {!shown && <p class="quiet">{words.lastHand.none}</p>}
      {shown && isSigned && beacon?.signature && (
        <p class="summary quiet">{words.lastHand.beaconChecked(beacon.round)}</p>
      )}
      {shown && verification?.checks.some(({ code }) => code === 'beacon-before-close') && (
        <p class="summary quiet">{words.lastHand.clocksDiffer}</p>
      )}
      {shown && verification?.checks.some(({ code }) => code === 'rounds-skipped') && (
        <p class="summary quiet">{words.lastHand.roundsSkipped}</p>
      )}
      {shown && shown.bets.length > 0 && (
        <Payouts bets={shown.bets} table={view.table} currencies={[account]} />
      )}
      {shown && checked && (
        <button type="button" class="link" onClick={() => onOpen(checked)}>
          {words.lastHand.showWorking}
        </button>
      )}
    </section>
  );
}
