import type { Findings } from '../support/findings.js';
import { Counter } from '../support/counter.js';
import type { Limits, RuleVersion } from './claims.js';
import { greatestWin, winIfAllWon } from './greatest-win.js';
import type { Rows } from './rows.js';

type Bet = Rows['bets'][number];

/** A step is the placing of a bet or, if it has a payout, the bet's settlement. */
interface Step {
  id: string;
  bet: Bet;
  payout?: number;
}

/** Sorts by id, because ids are in time order among the rows of one account and among those of one round. */
function stepsOf({ bets, settlements }: Rows): Step[] {
  const byId = new Map(bets.map((bet) => [bet.id, bet]));
  const endings = settlements.map(({ id, betId, payout }) => ({ id, bet: byId.get(betId) as Bet, payout }));
  return [...bets.map((bet) => ({ id: bet.id, bet })), ...endings].sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** `standing` holds the round's open bets in the currency of `bet`, just after `bet` was placed. */
function checkStake(
  bet: Bet,
  standing: Bet[],
  { bets: offers }: RuleVersion['rules'],
  limits: Limits,
  findings: Findings,
): void {
  const subject = `bet ${bet.id} (${bet.amount} ${bet.currency} on ${bet.type})`;
  const own = standing.filter(({ accountId }) => accountId === bet.accountId);
  const staked = own.reduce((sum, { type, amount }) => sum + (type === bet.type ? amount : 0), 0);
  if (bet.amount < limits.minStake || staked > limits.maxStake)
    findings.add("A stake is outside its currency's limits", subject);

  for (const [name, bets] of [
    ['maxWinPerAccount', own],
    ['maxWinPerRound', standing],
  ] as const) {
    const limit = limits[name] ?? Infinity;
    const win = winIfAllWon(bets, offers) > limit ? greatestWin(bets, offers) : 0;
    if (win > limit) findings.add(`A bet passed ${name}`, `${subject}: ${win} is above ${limit}`);
  }
}

function checkTableLimits(rows: Rows, steps: Step[], findings: Findings): void {
  const versions = new Map(rows.ruleVersions.map((each) => [`${each.tableId} ${each.version}`, each.rules]));
  const rounds = new Map(rows.rounds.map((round) => [round.id, round]));
  const currencies = new Map(rows.accounts.map(({ id, currency }) => [id, currency]));
  const standing = new Map<string, Bet[]>();
  for (const { bet, payout } of steps) {
    const name = `${bet.roundId} ${bet.currency}`;
    const others = (standing.get(name) ?? []).filter((each) => each !== bet);
    standing.set(name, payout === undefined ? [...others, bet] : others);
    const round = rounds.get(bet.roundId);
    const rules = round && versions.get(`${round.tableId} ${round.rulesVersion}`);
    if (payout !== undefined || !rules?.bets[bet.type]) continue;

    const limits = bet.currency === round?.currency ? rules : rules.currencies?.[bet.currency];
    if (limits && bet.currency === currencies.get(bet.accountId))
      checkStake(bet, [...others, bet], rules, limits, findings);
    else findings.add('A bet is in the wrong currency', `bet ${bet.id} in ${bet.currency}`);
  }
}

function checkSessions({ sessions }: Rows, steps: Step[], findings: Findings): void {
  const byId = new Map(sessions.map((session) => [session.id, session]));
  const sessionHolders = new Set(sessions.map(({ accountId }) => accountId));
  const stakes = new Counter();
  const returns = new Counter();
  for (const { bet, payout } of steps) {
    const session = byId.get(bet.sessionId ?? '');
    // In this workload an account plays either always in a session, or never.
    if (!session && !sessionHolders.has(bet.accountId)) continue;
    const subject = `bet ${bet.id} in session ${String(bet.sessionId)}`;
    if (session?.accountId !== bet.accountId)
      findings.add('A bet is not in a session of its account', subject);
    else if (payout !== undefined) returns.add(session.id, payout);
    else {
      stakes.add(session.id, bet.amount);
      const atRisk = stakes.of(session.id) - returns.of(session.id);
      if (atRisk > (session.lossLimit ?? Infinity))
        findings.add(
          "A bet passed its session's loss limit",
          `${subject}: ${atRisk} is above ${String(session.lossLimit)}`,
        );
      if (session.endedAt && bet.placedAt > session.endedAt)
        findings.add('A bet was taken after its session ended', subject);
    }
  }
  for (const session of sessions) {
    findings.compare("A session's stakes do not add up", session.id, session.stakes, stakes.of(session.id));
    findings.compare(
      "A session's returns do not add up",
      session.id,
      session.returns,
      returns.of(session.id),
    );
  }
}

/** Replays all bets in order, because a limit that was exceeded for a moment leaves no other trace. */
export function checkLimits(rows: Rows, findings: Findings): void {
  const steps = stepsOf(rows);
  checkTableLimits(rows, steps, findings);
  checkSessions(rows, steps, findings);
}
