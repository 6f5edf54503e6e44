import type { Findings } from '../findings.js';
import type { Wager } from './baccarat.js';
import * as facts from './facts.js';

export interface RoundAnswer extends facts.Opening {
  status: string;
  openedAt: string;
  lastInShoe: boolean;
  result: { player: { cards: string[] }; banker: { cards: string[] }; winner: string } | null;
  proof: { key: string; clientSeed: string } | null;
  void: { cause: string; reason: string } | null;
}

export interface BetAnswer extends facts.Bet {
  settlement: facts.Settlement | null;
}

export interface PlayAnswer {
  round: RoundAnswer;
  bets: BetAnswer[];
  balance: number | null;
}

export interface TableAnswer {
  id: string;
  rulesVersion: number;
  rules: facts.RuleVersion['rules'];
}

const NOT_AS_ASKED = 'An answer is not what was asked for';

const describeWagers = (wagers: Wager[]): string =>
  wagers.map(({ type, amount }) => `${type} ${amount}`).join();

/** Everything that the service has told its clients. */
export class Promises {
  readonly facts = new Map<string, string>();
  /** The id of the round that showed each key. */
  readonly roundsByKey = new Map<string, string>();
  /** The sum of the acknowledged transfers, by account. */
  readonly transferred = new Map<string, number>();
  /** What the casinos gave, by session. */
  readonly walletTokens = new Map<string, string>();

  constructor(private readonly findings: Findings) {}

  account(asked: Omit<facts.Account, 'id'>, account: facts.Account): void {
    this.keep(facts.accountFact({ ...asked, id: account.id }));
    this.keep(facts.accountFact(account));
  }

  session(
    asked: Pick<facts.Session, 'accountId' | 'lossLimit'>,
    walletToken: string,
    session: facts.Session,
  ): void {
    this.keep(facts.sessionFact({ ...session, ...asked }));
    this.keep(facts.sessionFact(session));
    this.walletTokens.set(session.id, walletToken);
  }

  sessionEnd(session: facts.Session): void {
    this.keep(facts.finalStakesFact(session));
  }

  shoe(shoe: facts.Shoe): void {
    this.keep(facts.shoeFact(shoe));
  }

  rules({ id: tableId, rulesVersion: version, rules }: TableAnswer): void {
    this.keep(facts.rulesFact({ tableId, version, rules }));
  }

  round(round: RoundAnswer): void {
    this.keep(facts.openingFact(round));
    const { id, status, result, proof } = round;
    if (!proof) return;
    const firstId = this.roundsByKey.get(proof.key) ?? id;
    this.findings.compare('A key was dealt twice', `round that showed key ${proof.key}`, id, firstId);
    this.roundsByKey.set(proof.key, firstId);
    const cards = result && [0, 1, 2].flatMap((n) => [result.player.cards[n], result.banker.cards[n]]);
    this.keep(
      facts.endingFact({
        id,
        status,
        ...proof,
        cards: cards?.filter(Boolean).join(' ') ?? null,
        winner: result?.winner ?? null,
        voidCause: round.void?.cause ?? null,
        voidReason: round.void?.reason ?? null,
      }),
    );
  }

  bet(bet: BetAnswer): void {
    this.keep(facts.betFact(bet));
    if (bet.settlement) this.keep(facts.settlementFact(bet.settlement));
  }

  bets(asked: Wager[], bets: BetAnswer[]): void {
    this.findings.compare(
      NOT_AS_ASKED,
      `bet ${String(bets[0]?.id)}`,
      describeWagers(bets),
      describeWagers(asked),
    );
    for (const bet of bets) this.bet(bet);
  }

  soloRound(accountId: string, asked: Wager[], { round, bets, balance }: PlayAnswer): void {
    this.round(round);
    this.bets(asked, bets);
    // Only internal accounts take transfers. The casino's wallet has no fixed balance after a round.
    if (this.transferred.has(accountId)) this.keep(facts.balanceFact(round.id, accountId, balance));
  }

  /** A withdrawal with no amount takes everything. */
  transfer(asked: { accountId: string; kind: string; amount?: number }, entry: facts.Transfer): void {
    const { accountId, kind, amount } = asked;
    const subject = `transfer ${entry.id}`;
    if (amount === undefined) this.findings.compare(NOT_AS_ASKED, subject, entry.balanceAfter, 0);
    else this.findings.compare(NOT_AS_ASKED, subject, entry.amount, kind === 'withdrawal' ? -amount : amount);
    this.keep(facts.transferFact(entry));
    this.transferred.set(accountId, (this.transferred.get(accountId) ?? 0) + entry.amount);
  }

  private keep([subject, content]: facts.Fact): void {
    this.findings.compare('Two answers disagree', subject, content, this.facts.get(subject) ?? content);
    this.facts.set(subject, content);
  }
}
