import { checkCombination, type Coup, type Rules, totalStake } from '#baccarat';
import { expectSame, violated } from '../faults.js';
import type { LoggedFact as Fact, LoggedBet } from '#casino';
import { type Movement, settled, staked, without } from './money.js';
import { missing, type Standing } from './standing.js';

/** A round of a shared table, from its opening until its last bet is settled. */
export interface LiveRound {
  opened: Fact<'round-opened'>;
  rules: Rules;
  /** The open bets, by account. */
  held: Map<string, LoggedBet[]>;
  /** The coup is null when the round is void. */
  end: { coup: Coup | null } | null;
}

interface InRound {
  roundId: string;
  tableId: string;
}

export class SharedRounds {
  /** By table, since each has one at most. */
  readonly live = new Map<string, LiveRound>();
  /** Finished rounds are forgotten, so without this a file could bring one back as context. */
  private readonly broughtAsContext = new Set<string>();

  /** With `hasEveryAccount` false, a round may count bets that are not to be seen. */
  constructor(private readonly hasEveryAccount: boolean) {}

  open(opened: Fact<'round-opened'>, rules: Rules, standing: Standing): void {
    this.expectNone(opened.tableId);
    if (this.broughtAsContext.has(opened.roundId)) violated('The round was opened already.');
    if (standing === 'context') this.broughtAsContext.add(opened.roundId);
    this.live.set(opened.tableId, { opened, rules, held: new Map(), end: null });
  }

  place(fact: Fact<'bets-placed'>): Movement[] {
    const { rules, opened, held } = this.takingBets(fact);
    const before = held.get(fact.accountId) ?? [];
    held.set(fact.accountId, [...before, ...fact.bets]);
    return staked(rules, opened.number, before, fact.bets);
  }

  cancel(fact: Fact<'bet-cancelled'>): Movement[] {
    const { rules, held } = this.takingBets(fact);
    const left = without(held.get(fact.accountId) ?? [], fact.bets);
    const refusal = checkCombination(rules, left);
    if (refusal) violated(`The rules refuse what the cancel leaves. ${refusal.detail}`);
    if (left.length > 0) held.set(fact.accountId, left);
    else held.delete(fact.accountId);
    return [{ kind: 'refund', amount: totalStake(fact.bets) }];
  }

  finish(fact: Fact<'round-finished'>, coup: Coup | null): void {
    const round = this.get(fact);
    if (round.end) violated('The round has finished already.');
    for (const name of ['shoeId', 'number', 'rulesVersion'] as const) {
      expectSame(`The round's ${name}`, fact[name], round.opened[name]);
    }
    const seen = [...round.held.values()].reduce((count, bets) => count + bets.length, 0);
    if (this.hasEveryAccount || fact.betCount < seen) expectSame("The round's betCount", fact.betCount, seen);
    round.end = { coup };
    if (round.held.size === 0) this.live.delete(fact.tableId);
  }

  settle(fact: Fact<'bets-settled'>): Movement[] {
    const { rules, held, end } = this.get(fact);
    if (!end) missing('the finish of the round');
    const [unsettled] = without(held.get(fact.accountId) ?? [], fact.bets);
    if (unsettled) violated(`Bet ${unsettled.id} of account ${fact.accountId} is not among those settled.`);
    held.delete(fact.accountId);
    if (held.size === 0) this.live.delete(fact.tableId);
    return settled(rules, fact.bets, end.coup);
  }

  find({ tableId, roundId }: InRound): LiveRound | undefined {
    const round = this.live.get(tableId);
    return round?.opened.roundId === roundId ? round : undefined;
  }

  expectNone(tableId: string): void {
    const round = this.live.get(tableId);
    if (!round) return;
    const [accountId] = round.held.keys();
    const lack = round.end ? `never settled the bets of account ${String(accountId)}` : 'never finished';
    violated(`Round ${round.opened.roundId} of table ${tableId} ${lack}.`);
  }

  private get(fact: InRound): LiveRound {
    return this.find(fact) ?? missing('the round as opened and not yet settled');
  }

  private takingBets(fact: InRound & { at: string }): LiveRound {
    const round = this.get(fact);
    const { closesAt } = round.opened;
    if (round.end) violated('Betting had closed: the round has finished.');
    if (closesAt !== null && fact.at > closesAt)
      violated(`Betting had closed at ${closesAt}, before ${fact.at}.`);
    return round;
  }
}
