import { ADD_APPLIED, fieldsOf, isSuccess, refusalIn } from '#api/wallet/wallet-protocol';
import type { Step } from './probe.js';

type QuirkTest = (step: Step, fields: Record<string, unknown>) => boolean;

/** Each key describes a way in which real wallets depart from the protocol, and how the service treats it. */
const QUIRKS: Record<string, QuirkTest> = {
  'It refuses with a status other than 4xx. The bettor gets the refusal, and the debit is rolled back in case it was taken.':
    ({ answer }) => answer.outcome === 'refused' && answer.mayHaveApplied,

  'It puts a code or error of its own beside a balance, in a success. The service ignores that, and reads only "applied". To say no, answer 4xx with a refusal code.':
    ({ reply }, fields) => isSuccess(reply) && !refusalIn(fields) && 'balance' in fields && hasError(fields),

  'It confirms with a status other than 200, such as 201. The service takes that.': ({ answer, reply }) =>
    answer.outcome === 'confirmed' && reply.status !== 200,

  'It answers 202, which only promises to try. That confirms nothing: answer 200 once the money has moved.':
    ({ reply }) => reply.status === 202,

  'It quotes the balance. The service takes that.': ({ answer }, { balance }) =>
    answer.outcome === 'confirmed' && typeof balance === 'string',

  'It gives the balance with a decimal point. That confirms nothing: give whole minor units, such as 99000 for 990.00.':
    ({ reply }, { balance }) => isSuccess(reply) && /^-?\d+\.\d+$/.test(String(balance)),

  [`It leaves "applied" out, or names another call in it. That confirms nothing. ${ADD_APPLIED}`]: (
    { answer },
    fields,
  ) => answer.outcome === 'unknown' && answer.lacksApplied === true && !hasError(fields),

  'It redirects. The service follows no redirect: give it the final URL.': ({ reply }) =>
    reply.status !== null && reply.status >= 300 && reply.status < 400,

  'It lets calls hang or drops them. Such a debit is rolled back, and an account with too many of them cannot bet.':
    ({ reply }) => reply.status === null,
};

const meansSuccess = (value: unknown): boolean => /^"?(ok|success|0|200|201)"?$/i.test(JSON.stringify(value));

const hasError = ({ code, error }: Record<string, unknown>): boolean =>
  [code, error].some((value) => value && !meansSuccess(value));

/** Returns a line for each quirk that the steps show. */
export function describeQuirks(steps: Step[]): string[] {
  const shows = (test: QuirkTest): boolean => steps.some((step) => test(step, fieldsOf(step.reply)));
  return Object.entries(QUIRKS).flatMap(([quirk, test]) => (shows(test) ? [`note  ${quirk}`] : []));
}
