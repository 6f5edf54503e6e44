import type { Findings } from '../support/findings.js';
import type { Wager } from './baccarat.js';
import * as claims from './claims.js';

export interface RoundResponse extends claims.Opening {
  status: string;
  openedAt: string;
  finishedAt: string | null;
  lastInShoe: boolean;
  result: { player: { cards: string[] }; banker: { cards: string[] }; winner: string } | null;
  proof: { key: string; clientSeed: string } | null;
  void: { cause: string; reason: string } | null;
}

export interface BetResponse extends claims.Bet {
  settlement: claims.Settlement | null;
}

export interface PlayResponse {
  round: RoundResponse;
  bets: BetResponse[];
  balance: number | null;
  /** Only `POST /rounds` starts the next shoe. */
  nextShoe?: claims.Shoe | null;
}

export interface TableResponse {
  id: string;
  rulesVersion: number;
  rules: claims.RuleVersion['rules'];
}

const NOT_AS_ASKED = 'An answer is not what was asked for';

const describeWagers = (wagers: Wager[]): string =>
  wagers.map(({ type, amount }) => `${type} ${amount}`).join();

/** Everything that the service has told its clients. */
export class Acknowledgements {
  readonly claims = new Map<string, string>();
  /** The id of the round that showed each key. */
  readonly roundsByKey = new Map<string, string>();
  /** The sum of the acknowledged transfers, by account. */
  readonly transferred = new Map<string, number>();
  /** The wallet token that was sent with each session, by session id. */
  readonly walletTokens = new Map<string, string>();

  constructor(private readonly findings: Findings) {}

  account(asked: Omit<claims.Account, 'id'>, account: claims.Account): void {
    this.keep(claims.accountClaim({ ...asked, id: account.id }));
    this.keep(claims.accountClaim(account));
  }

  session(
    asked: Pick<claims.Session, 'accountId' | 'lossLimit'>,
    walletToken: string,
    session: claims.Session,
  ): void {
    this.keep(claims.sessionClaim({ ...session, ...asked }));
    this.keep(claims.sessionClaim(session));
    this.walletTokens.set(session.id, walletToken);
  }

  sessionEnd(session: claims.Session): void {
    this.keep(claims.finalStakesClaim(session));
  }

  shoe(shoe: claims.Shoe): void {
    this.keep(claims.shoeClaim(shoe));
  }

  rules({ id: tableId, rulesVersion: version, rules }: TableResponse): void {
    this.keep(claims.rulesClaim({ tableId, version, rules }));
  }

  round(round: RoundResponse): void {
    this.keep(claims.openingClaim(round));
    const { id, status, result, proof } = round;
    if (!proof) return;
    const firstId = this.roundsByKey.get(proof.key) ?? id;
    this.findings.compare('A key was dealt twice', `round that showed key ${proof.key}`, id, firstId);
    this.roundsByKey.set(proof.key, firstId);
    const cards = result && [0, 1, 2].flatMap((n) => [result.player.cards[n], result.banker.cards[n]]);
    this.keep(
      claims.endingClaim({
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

  bet(bet: BetResponse): void {
    this.keep(claims.betClaim(bet));
    if (bet.settlement) this.keep(claims.settlementClaim(bet.settlement));
  }

  bets(asked: Wager[], bets: BetResponse[]): void {
    this.findings.compare(
      NOT_AS_ASKED,
      `bet ${String(bets[0]?.id)}`,
      describeWagers(bets),
      describeWagers(asked),
    );
    for (const bet of bets) this.bet(bet);
  }

  soloRound(accountId: string, asked: Wager[], { round, bets, balance }: PlayResponse): void {
    this.round(round);
    this.bets(asked, bets);
    // Only internal accounts take transfers. The casino's wallet has no fixed balance after a round.
    if (this.transferred.has(accountId)) this.keep(claims.balanceClaim(round.id, accountId, balance));
  }

  /** A withdrawal with no amount takes everything. */
  transfer(asked: { accountId: string; kind: string; amount?: number }, entry: claims.Transfer): void {
    const { accountId, kind, amount } = asked;
    const subject = `transfer ${entry.id}`;
    if (amount === undefined) this.findings.compare(NOT_AS_ASKED, subject, entry.balanceAfter, 0);
    else this.findings.compare(NOT_AS_ASKED, subject, entry.amount, kind === 'withdrawal' ? -amount : amount);
    this.keep(claims.transferClaim(entry));
    this.transferred.set(accountId, (this.transferred.get(accountId) ?? 0) + entry.amount);
  }

  private keep([subject, content]: claims.Claim): void {
    this.findings.compare('Two answers disagree', subject, content, this.claims.get(subject) ?? content);
    this.claims.set(subject, content);
  }
}
