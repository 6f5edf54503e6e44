import type { VNode } from 'preact';
import type { Bet, Round, Table, Verification } from '#client';
import { explainDraws } from './commentary.js';
import { Facts } from './grid.js';
import { coupOf, Hands } from './hands.js';
import { formatTime, resultInWords } from './names.js';
import { Payouts } from './payouts.js';
import { Working } from './working.js';

interface Props {
  round: Round;
  table: Table;
  bets: readonly Bet[];
  verification: Verification | null;
  showsAccounts?: boolean;
}

export function RoundDetail({ round, table, bets, verification, showsAccounts }: Props): VNode {
  const coup = coupOf(round);
  const { void: voided } = round;
  const facts = {
    Table: `${table.name} (${table.id}), rules version ${round.rulesVersion}`,
    Round: round.id,
    Shoe: `${round.shoeId}, round ${round.number}`,
    Opened: formatTime(round.openedAt),
    ...(voided && { Voided: `${voided.reason} (${voided.by ?? voided.cause})` }),
    ...(round.proof && { Key: round.proof.key, 'Client seed': round.proof.clientSeed || 'None' }),
  };
  return (
    <>
      <div class="felt small">
        {coup && <Hands coup={coup} game={table.game} />}
        <p class="call">{resultInWords(round, table.game)}</p>
        {coup && <p class="why">{explainDraws(coup, table.game)}</p>}
      </div>
      {bets.length > 0 && <Payouts bets={bets} table={table} showsAccounts={showsAccounts} />}
      <h3>Proof</h3>
      {verification ? (
        <Working verification={verification} />
      ) : (
        <p>The key stays secret until the round is over.</p>
      )}
      <h3>Record</h3>
      <Facts facts={facts} />
    </>
  );
}
