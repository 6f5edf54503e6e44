import type { VNode } from 'preact';
import type { Check, Verdict, Verification } from '#client';
import type { Game, Side } from '#client/rules';
import { words } from './locale.js';
import { sideName } from './names.js';

const SIGNS: Record<Verdict, string> = { verified: '✓', inconclusive: '?', failed: '✗' };

/**
 * The client's explanation uses the API's names for the hands, so this substitutes the game's names. A client seed is
 * quoted text, and stays unchanged.
 */
const detailOf = ({ name, detail }: Check, game: Game): string =>
  name === 'client-seed'
    ? detail
    : detail.replace(/\b(player|banker)\b/g, (side) => sideName(side as Side, game));

export function VerdictMark({ verdict }: { verdict: Verdict }): VNode {
  return (
    <span class={`verdict ${verdict}`}>
      <span aria-hidden="true">{SIGNS[verdict]}</span> {words.proof.verdicts[verdict]}
    </span>
  );
}

interface Props {
  verification: Verification;
  game?: Game;
}

export function VerificationSteps({
  verification: { verdict, checks },
  game = 'mini-baccarat',
}: Props): VNode {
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
              <strong>{words.proof.checks[check.name]}.</strong> {detailOf(check, game)}
            </span>
          </li>
        ))}
      </ol>
    </>
  );
}
