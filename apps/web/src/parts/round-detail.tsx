import type { VNode } from 'preact';
import type { Bet, Round, Table, Verification } from '#client';
import { explainDraws } from './commentary.js';
import { DefinitionList } from './data-table.js';
import { coupOf, Hands } from './hands.js';
import { words } from './locale.js';
import { type Currency, formatByCode } from './money.js';
import { formatTime, resultInWords } from './names.js';
import { Payouts } from './payouts.js';
import { VerificationSteps } from './verification-steps.js';

interface Props {
  round: Round;
  table: Pick<Table, 'id' | 'name' | 'game'> & Currency;
  bets: readonly Bet[];
  verification: Verification | null;
  currencies?: readonly Currency[];
  showsAccounts?: boolean;
}

export function RoundDetail({ round, table, bets, verification, currencies, showsAccounts }: Props): VNode {
  const coup = coupOf(round);
  const { void: voided } = round;
  const { record, proof } = words;
  const facts = {
    [record.table]: record.version(`${table.name} (${table.id})`, round.rulesVersion),
    [record.round]: round.id,
    [record.shoe]: record.place(round.shoeId, round.number),
    [record.opened]: formatTime(round.openedAt),
    ...(voided && { [record.voided]: `${voided.reason} (${voided.by ?? voided.cause})` }),
    ...(round.proof && {
      [record.key]: round.proof.key,
      [record.clientSeed]: round.proof.clientSeed || record.noSeed,
    }),
  };
  // A step does not say whose bet it checks, so a round with bets in several currencies is shown in minor units.
  const [code = table.currency, ...otherCodes] = new Set(bets.map(({ currency }) => currency));
  const formatAmount = (amount: number): string =>
    otherCodes.length === 0 && Number.isInteger(amount)
      ? formatByCode(amount, code, [table, ...(currencies ?? [])])
      : words.proof.minorUnits(String(amount));
  return (
    <>
      <div class="felt small">
        {coup && <Hands coup={coup} game={table.game} />}
        <p class="call">{resultInWords(round, table.game)}</p>
        {coup && <p class="why">{explainDraws(coup, table.game)}</p>}
      </div>
      {bets.length > 0 && (
        <Payouts bets={bets} table={table} currencies={currencies} showsAccounts={showsAccounts} />
      )}
      <h3>{proof.title}</h3>
      {voided?.cause === 'abandoned' && !round.proof && <p>{proof.seedLost}</p>}
      {verification ? (
        <VerificationSteps verification={verification} game={table.game} formatAmount={formatAmount} />
      ) : (
        <p>{proof.secret}</p>
      )}
      <h3>{record.title}</h3>
      <DefinitionList facts={facts} />
    </>
  );
}
