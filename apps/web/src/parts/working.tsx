import type { VNode } from 'preact';
import type { Verdict, Verification } from '#client';
import { inWords } from './names.js';

const SIGNS: Record<Verdict, string> = { verified: '✓', inconclusive: '?', failed: '✗' };
const WORDS: Record<Verdict, string> = {
  verified: 'Verified',
  inconclusive: 'Not fully checked',
  failed: 'Failed the check',
};

export function VerdictMark({ verdict }: { verdict: Verdict }): VNode {
  return (
    <span class={`verdict ${verdict}`}>
      <span aria-hidden="true">{SIGNS[verdict]}</span> {WORDS[verdict]}
    </span>
  );
}

export function Working({ verification: { verdict, checks } }: { verification: Verification }): VNode {
  return (
    <>
      <p>
        <VerdictMark verdict={verdict} />{' '}
        <span class="quiet">Worked out in this browser. Amounts are in minor units.</span>
      </p>
      <ol class="working">
        {checks.map((check) => (
          <li class={check.verdict}>
            <span class="sign" role="img" aria-label={WORDS[check.verdict]}>
              {SIGNS[check.verdict]}
            </span>
            <span>
              <strong>{inWords(check.name)}.</strong> {check.detail}
            </span>
          </li>
        ))}
      </ol>
    </>
  );
}
