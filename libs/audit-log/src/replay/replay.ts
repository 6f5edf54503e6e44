import { haveSameShoeSettings, type Rules } from '#baccarat';
import type { Hashes } from '#fair-shoe';
import { expectSame, violated } from '../faults.js';
import type { LoggedFact as Fact, RecordType } from '#casino';
import { Accounts } from './accounts.js';
import { expectLedger, type Movement, settled, staked } from './money.js';
import { SharedRounds } from './rounds.js';
import { Shoes } from './shoes.js';
import type { Standing } from './standing.js';
import { Tables } from './tables.js';

type Step<Type extends RecordType> = (fact: Fact<Type>, standing: Standing) => void;
type AccountPart = Fact<'bets-placed' | 'bet-cancelled' | 'bets-settled' | 'solo-round'>;

const NEVER_CONTEXT: RecordType[] = [
  'account-opened',
  'account-status',
  'transfer',
  'table-status',
  'shoe-finished',
  'recovery',
];

/** Plays the log again with the game's own code. It remembers accounts, rules and what is still in play. */
export class Replay {
  readonly accounts: Accounts;
  readonly tables: Tables;
  readonly shoes: Shoes;
  readonly rounds: SharedRounds;

  private readonly steps: { [Type in RecordType]: Step<Type> } = {
    'account-opened': (fact) => this.accounts.open(fact),
    'account-status': (fact) => this.accounts.changeStatus(fact),
    transfer: (fact) => this.accounts.transfer(fact),
    'table-rules': (fact, standing) => this.tables.addRules(fact, standing),
    'table-status': (fact) => this.tables.changeStatus(fact),
    'shoe-started': (fact, standing) => this.shoes.start(fact, standing),
    'shoe-finished': (fact) => this.finishShoe(fact),
    'round-opened': (fact, standing) => this.openRound(fact, standing),
    'bets-placed': (fact, standing) => this.post(fact, this.rounds.place(fact), standing),
    'bet-cancelled': (fact, standing) => this.post(fact, this.rounds.cancel(fact), standing),
    'round-finished': (fact, standing) => this.finishRound(fact, standing),
    'bets-settled': (fact, standing) => this.post(fact, this.rounds.settle(fact), standing),
    'solo-round': (fact, standing) => this.playSolo(fact, standing),
    upgraded: () => undefined,
    'tokens-revoked': () => undefined,
    'shoe-abandoned': () => violated('It needs a newer verifier.'),
    recovery: (fact) =>
      expectSame("The recovery's lossless", fact.lossless, fact.origin === fact.previousOrigin),
  };

  constructor(hashes: Hashes, sight: { isWholeLog: boolean; hasEveryAccount: boolean }) {
    this.accounts = new Accounts(sight.isWholeLog);
    this.tables = new Tables(sight.isWholeLog);
    this.shoes = new Shoes(hashes);
    this.rounds = new SharedRounds(sight.hasEveryAccount);
  }

  /** Throws a `Violation` if the fact does not follow from those before it. */
  apply(fact: Fact, standing: Standing): void {
    if (standing !== 'range' && NEVER_CONTEXT.includes(fact.type)) {
      violated(`A record of type ${fact.type} has no place outside the unbroken range.`);
    }
    (this.steps[fact.type] as Step<RecordType>)(fact, standing);
  }

  private finishShoe(fact: Fact<'shoe-finished'>): void {
    const { tableId, shoeId } = fact;
    if (this.rounds.live.get(tableId)?.opened.shoeId === shoeId) this.rounds.expectNone(tableId);
    this.shoes.finish(fact);
  }

  private openRound(fact: Fact<'round-opened'>, standing: Standing): void {
    const { tableId, rulesVersion } = fact;
    this.rounds.open(fact, this.rulesOf(fact), standing);
    this.shoes.turnOf(fact, standing);
    if (standing !== 'range') return;
    expectSame(`The status of table ${tableId}`, this.tables.statuses.get(tableId) ?? 'open', 'open');
    const { isUpToDate, newestVersion } = this.tables.get(tableId);
    if (isUpToDate) expectSame("The round's rule version", rulesVersion, newestVersion);
  }

  private finishRound(fact: Fact<'round-finished'>, standing: Standing): void {
    const coup = this.shoes.play(fact, standing);
    const onlyTakesCards = standing === 'context' && !this.rounds.find(fact);
    if (!onlyTakesCards) this.rounds.finish(fact, coup);
  }

  private playSolo(fact: Fact<'solo-round'>, standing: Standing): void {
    const coup = this.shoes.play(fact, standing);
    if (standing === 'context') return;
    const rules = this.rulesOf(fact);
    this.post(
      fact,
      [...staked(rules, fact.number, [], fact.bets), ...settled(rules, fact.bets, coup)],
      standing,
    );
  }

  private rulesOf(fact: Fact<'round-opened' | 'solo-round'>): Rules {
    const rules = this.tables.rulesOf(fact);
    const { mode } = this.tables.get(fact.tableId);
    if ((mode === 'solo') !== (fact.type === 'solo-round'))
      violated(`A ${mode} table has no ${fact.type} records.`);
    const shoe = this.shoes.live.get(fact.shoeId);
    if (shoe && !haveSameShoeSettings(shoe, rules)) {
      violated(`Shoe ${shoe.id} was not made as rule version ${fact.rulesVersion} requires.`);
    }
    return rules;
  }

  private post({ accountId, tableId, ledger }: AccountPart, due: Movement[], standing: Standing): void {
    expectLedger(ledger, due);
    this.accounts.post(accountId, this.tables.get(tableId).currency, ledger, standing);
  }
}
