import { DECK } from '#baccarat';
import {
  applyDecision,
  createTable,
  openAccount,
  openRound,
  proposeRules,
  Refusal,
  reserveStake,
  placeFromBalance,
  secondsAfter,
  startSoloShoe,
  State,
  transfer,
} from '#casino';

export const START = '2026-03-01T12:00:00.000Z';

export const PIT_BOSS = { role: 'key', name: 'pit-boss' };
export const SERVICE = { role: 'service' };
export const ANN = { role: 'bettor', accountId: 'ann', tokenEpoch: 0 };

// In the order dealt: Player, Banker, Player, Banker, then any third cards.
export const PLAYER_WINS = '9S 2H KS 3H';
export const BANKER_WINS = '2S 8H 3S KH';
export const TIE = '7S 7H KS KH';

export const bet = (type, amount) => ({ type, amount });

/** Returns the first command for a stake: the one for the account's kind of wallet. */
export const staking = (stake, obstacle?) => ({
  needs: stake.needs,
  decide(state, world, actor) {
    const command =
      state.find('account', stake.needs.accountId)?.wallet === 'operator'
        ? reserveStake(stake, { requestId: 'request', giveUpAfterSeconds: 10, obstacleFor: () => obstacle })
        : placeFromBalance(stake);
    return command.decide(state, world, actor);
  },
});

/** Decisions with no database: a state that only commands build, a clock that stands still, and stacked cards. */
export class StackedCasino {
  state = new State();
  now = START;
  serverRun = 'first run';
  damagedShoeIds = new Set();

  private cards = [];
  private unseen = '';
  private ids = 0;

  /** The cards of the next deals. */
  stack(cards) {
    this.cards.push(...cards.split(' '));
    return this;
  }

  wait(seconds) {
    this.now = secondsAfter(this.now, seconds);
  }

  /** Returns a command's facts, with their types and the rows that they change. Throws its refusal. */
  run(command, actor = PIT_BOSS) {
    const undo = this.state.savepoint();
    try {
      const steps = [...applyDecision(this.state, command.decide(this.state, this.world(), actor))];
      const [facts, changes] = [steps.map(([fact]) => fact), steps.flatMap(([, rows]) => rows)];
      const rows = (table) => changes.filter(([each]) => each === table).map(([, row]) => row);
      return { facts, types: facts.map(({ type }) => type), rows };
    } catch (error) {
      undo();
      throw error;
    }
  }

  /** Returns the code with which a command is refused. */
  refusalOf(command, actor = PIT_BOSS) {
    try {
      return `accepted as ${this.run(command, actor).types.join()}`;
    } catch (error) {
      if (error instanceof Refusal) return error.code;
      throw error;
    }
  }

  account = (id = 'ann') => this.state.get('account', id);
  table = (id = 'table') => this.state.get('game_table', id);
  shoe = ({ id }) => this.state.get('shoe', id);
  round = ({ id }) => this.state.get('round', id);

  withAccount(accountId = 'ann', { balance = 10_000, currency = 'EUR', wallet = 'internal' } = {}) {
    this.run(openAccount({ accountId, currency, wallet }));
    if (wallet === 'internal' && balance > 0)
      this.run(transfer({ accountId, kind: 'deposit', amount: balance, reference: null, reason: null }));
    return this;
  }

  withTable(mode, rules = {}, tableId = 'table') {
    const kind = { game: 'mini-baccarat', mode, currency: 'EUR' };
    this.run(createTable({ ...kind, tableId, name: 'Salon', rules: proposeRules(kind, rules) }));
    return this;
  }

  startShoe = () =>
    this.run(startSoloShoe({ tableId: 'table', accountId: 'ann' }), ANN)
      .rows('shoe')
      .at(-1);
  openRound = (tableId = 'table') => this.run(openRound(tableId)).rows('round')[0];

  world() {
    const time = Date.parse(this.now).toString(16).padStart(12, '0');
    const keyAt = (number) => number.toString(16).padStart(64, '0');
    return {
      now: this.now,
      serverRun: this.serverRun,
      newId: () => `${time.slice(0, 8)}-${time.slice(8)}-7000-8000-${String(++this.ids).padStart(12, '0')}`,
      seeds: {
        create: () => ({ commitment: keyAt(0), sealedSeed: 'sealed' }),
        isDamaged: ({ id }) => this.damagedShoeIds.has(id),
        keyOf: (shoe, number) => {
          if (this.damagedShoeIds.has(shoe.id)) throw new Error('A damaged seed gives no key.');
          this.unseen = shoe.unseen;
          return keyAt(number);
        },
      },
      // A commitment's stream gives the burn card, which is thus always the deck's first: an ace.
      hashes: { hmacSha256: (key) => (key.some(Boolean) ? this.nextWord() : new Uint8Array(4)) },
    };
  }

  /** A block of one word, which is the place of the next stacked card among the unseen ones. */
  private nextWord() {
    const counts = [...this.unseen].map(Number);
    const card = this.cards.shift();
    const index = DECK.indexOf(card);
    if (!counts[index]) throw new Error(`The shoe cannot deal ${card ?? 'a card that was not stacked'}.`);
    const word = Buffer.alloc(4);
    word.writeUInt32BE(counts.slice(0, index).reduce((sum, copies) => sum + copies, 0));
    this.unseen = counts.with(index, counts[index] - 1).join('');
    return word;
  }
}
