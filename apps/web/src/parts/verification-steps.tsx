import type { VNode } from 'preact';
import type { Check, CheckCode, Verdict, Verification } from '#client';
import { canonicalBetType, type Game, type Side } from '#client/rules';
import type { ProofFormat } from './english.js';
import { words } from './locale.js';
import { betName, formatTime, sideName } from './names.js';

const SIGNS: Record<Verdict, string> = { verified: '✓', inconclusive: '?', failed: '✗' };

/** A failed check quotes whatever the service sent, so a name that the page does not know is shown as it came. */
function formatFor(game: Game, money: ProofFormat['money']): ProofFormat {
  const outcomes: Record<string, string> = words.outcomes;
  return {
    money,
    time: formatTime,
    outcome: (outcome) => outcomes[outcome] ?? outcome,
    bet(type) {
      const known = canonicalBetType(type);
      return known ? betName(known, game) : type;
    },
    hands(result) {
      const hand = (side: Side): string =>
        words.proof.hand(sideName(side, game), result[side].cards.join(' '), result[side].total);
      return words.proof.hands(hand('player'), hand('banker'), sideName(result.winner, game), result.natural);
    },
  };
}

const sentenceOf = <Code extends CheckCode>({ code, values }: Check<Code>, format: ProofFormat): string =>
  words.proof.steps[code](values, format);

export function VerdictMark({ verdict }: { verdict: Verdict }): VNode {
  return (
    <span class={`verdict ${verdict}`}>
      <span aria-hidden="true">{SIGNS[verdict]}</span> {words.proof.verdicts[verdict]}
    </span>
  );
}

interface Props {
  verification: Verification;
  game: Game;
  formatAmount: (amount: number) => string;
}

export function VerificationSteps({ verification: { verdict, checks }, game, formatAmount }: Props): VNode {
  const format = formatFor(game, formatAmount);
  return (
    <>
      <p>
        <VerdictMark verdict={verdict} /> <span class="quiet">{words.proof.method}</span>
      </p>
      <ol class="working">
        {checks.map((check) => (
          <li class={check.verdict}>
            <span class="sign" role="img" aria-label={words.proof.verdicts[check.verdict]}>
              {SIGNS[check.verdict]}
            </span>
            <span>
              <strong>{words.proof.checks[check.name]}.</strong> {sentenceOf(check, format)}
            </span>
          </li>
        ))}
      </ol>
    </>
  );
}
