import fc from 'fast-check';
import { BET_TYPES, needsUpgrade, resolveRules, rulesIn, stakeLimits, withDefaults } from './index.js';

const resolve = (patch, current?) => resolveRules('mini-punto-banco', 'dealer', patch, current);
const after = (...patches) => patches.reduce((rules, patch) => resolve(patch, rules).rules, undefined);

test('Punto Banco offers two bets, with the commission', () => {
  expect(after({}).bets).toEqual({
    player: { pays: { win: 1 } },
    banker: { pays: { win: 1 }, commissionPercent: 5 },
  });
});

test('a patch changes only what it names, and null brings back the default', () => {
  const rules = after(
    { decks: 6, burn: false, bets: { TIE: { pays: 9, maxStake: 500 } } },
    { decks: null, reshuffle: 'Every-Round', bets: { punto: null, tie: { maxStake: null } } },
  );
  expect(rules).toMatchObject({ decks: 8, burn: false, reshuffle: 'every-round' });
  expect(Object.keys(rules.bets)).toEqual(['banker', 'tie']);
  expect(rules.bets.tie).toStrictEqual({ pays: { win: 9 } });
});

test('a variant and a commission replace each other', () => {
  const banker = (...terms) => after(...terms.map((each) => ({ bets: { banco: each } }))).bets.banker;
  const [pays, variant] = [{ win: 1 }, 'half-on-six'];
  expect(banker({ variant })).toStrictEqual({ pays, variant });
  expect(banker({ variant }, { commissionPercent: 4 })).toStrictEqual({ pays, commissionPercent: 4 });
  expect(banker({ variant }, { variant: null })).toStrictEqual({ pays, commissionPercent: 5 });
});

test('resolved rules can be sent back as they are', () => {
  const rules = after({
    sideBetsUntilRound: 60,
    bets: { 'banker-six': {}, banker: { variant: 'half-on-six' } },
  });
  expect(after(rules)).toEqual(rules);
});

test.each([
  ['[]', 'rules'],
  ['{"deck": 6}', 'rules.deck'],
  ['{"__proto__": {}}', 'rules.__proto__'],
  ['{"decks": 9}', 'rules.decks'],
  ['{"decks": "6"}', 'rules.decks'],
  ['{"decks": 1, "cutCard": 27}', 'rules.cutCard'],
  ['{"minStake": 2000000}', 'rules.minStake'],
  ['{"bets": {"constructor": {}}}', 'rules.bets.constructor'],
  ['{"bets": {"player": null, "banker": null}}', 'rules.bets'],
  ['{"bets": {"player": {}, "punto": {}}}', 'rules.bets.punto'],
  ['{"bets": {"tie": {"maxStake": 50}}}', 'rules.bets.tie'],
  ['{"bets": {"tie": {"pays": 8.00001}}}', 'rules.bets.tie.pays'],
  ['{"bets": {"tie": {"pays": 1001}}}', 'rules.bets.tie.pays'],
  ['{"bets": {"tie": {"pays": {"by4": 1}}}}', 'rules.bets.tie.pays.by4'],
  ['{"bets": {"banker-six": {"pays": 12}}}', 'rules.bets.banker-six.pays'],
  ['{"bets": {"player": {"commissionPercent": 5}}}', 'rules.bets.player.commissionPercent'],
  ['{"bets": {"banker": {"commissionPercent": 5, "variant": "half-on-six"}}}', 'rules.bets.banker.variant'],
  ['{"maxWinPerRound": 0}', 'rules.maxWinPerRound'],
  ['{"maxWinPerAccount": 9007199254740992}', 'rules.maxWinPerAccount'],
  ['{"beacon": true}', 'rules.beacon'],
  ['{"currencies": ["JPY"]}', 'rules.currencies'],
  ['{"currencies": {"__proto__": {}}}', 'rules.currencies.__proto__'],
  ['{"currencies": {"uß": {}}}', 'rules.currencies.uß'],
  ['{"currencies": {"JPY": true}}', 'rules.currencies.JPY'],
  ['{"currencies": {"JPY": null, "jpy": null}}', 'rules.currencies.jpy'],
  ['{"currencies": {"JPY": {"minStake": 1}}}', 'rules.currencies.JPY.maxStake'],
  ['{"currencies": {"JPY": {"minStake": 2, "maxStake": 1}}}', 'rules.currencies.JPY.minStake'],
  ['{"currencies": {"JPY": {"decks": 6}}}', 'rules.currencies.JPY.decks'],
  ['{"currencies": {"JPY": {"bets": {"tie": {"maxStake": 5}}}}}', 'rules.currencies.JPY.bets.tie'],
  ['{"currencies": {"JPY": {"bets": {"player": {"pays": 2}}}}}', 'rules.currencies.JPY.bets.player.pays'],
  [
    '{"currencies": {"JPY": {"minStake": 5, "maxStake": 9, "bets": {"punto": {"maxStake": 4}}}}}',
    'rules.currencies.JPY.bets.player',
  ],
])('%s is refused at %s', (json, field) => {
  expect(resolve(JSON.parse(json))).toEqual({ errors: [{ field, message: expect.any(String) }] });
});

test('any JSON as a bet gives rules or named errors', () => {
  const terms = fc.dictionary(
    fc.constantFrom('pays', 'variant', 'minStake', 'commissionPercent'),
    fc.jsonValue(),
  );
  const property = fc.property(fc.oneof(terms, fc.jsonValue()), (banker) => {
    const { rules, errors } = resolve({ bets: { banker } });
    if (rules) expect(resolve(rules, rules)).toEqual({ rules });
    else expect(errors[0].field).toMatch(/^rules\.bets\.banker/);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

describe('the optional rules', () => {
  const JPY = { minStake: 10, maxStake: 5000 };
  const timed = (patch, current?) => resolveRules('mini-baccarat', 'timed', patch, current);
  const unused = { maxWinPerAccount: null, maxWinPerRound: null, currencies: {}, beacon: false };
  const plain = timed({}).rules;

  test('are shown at their defaults, but not kept', () => {
    expect(Object.keys(plain).filter((name) => name in unused)).toEqual([]);
    expect(withDefaults(plain)).toStrictEqual({ ...plain, ...unused });
    expect(JSON.stringify(timed(unused).rules)).toBe(JSON.stringify(plain));
    expect(needsUpgrade(withDefaults(plain))).toBe(false);
  });

  test.each([
    { maxWinPerAccount: 1 },
    { maxWinPerRound: 1 },
    { currencies: { JPY } },
    { currencies: { JPY: { ...JPY, maxWinPerRound: 9, bets: { tie: { minStake: 20 } } } } },
    { beacon: true },
  ])('%j is kept, can be sent back, and is undone by null', (patch) => {
    const { rules } = timed(patch);
    expect(rules).toStrictEqual({ ...plain, ...patch });
    expect(needsUpgrade(rules)).toBe(true);
    expect(timed(withDefaults(rules), rules).rules).toStrictEqual(rules);
    expect(timed({ [Object.keys(patch)[0]]: null }, rules).rules).toStrictEqual(plain);
  });

  test('five bets need the upgrade', () => {
    expect(BET_TYPES.filter((type) => needsUpgrade(after({ bets: { [type]: {} } })))).toEqual([
      'banker-two-card-six',
      'banker-three-card-six',
      'tie-on-six',
      'player-seven',
      'perfect-pairs',
    ]);
  });

  test('a beacon is awaited for an hour', () => {
    const { errors } = timed({ voidAfterSeconds: 3599 }, timed({ beacon: true }).rules);
    expect(errors).toEqual([
      { field: 'rules.voidAfterSeconds', message: 'must be at least 3600 with a beacon' },
    ]);
  });

  test('currencies are merged at every depth, in any letter case', () => {
    const bets = { banco: { minStake: 20, maxStake: 90 }, punto: { maxStake: 80 } };
    const { currencies } = after(
      { currencies: { jpy: { ...JPY, bets, maxWinPerRound: 7 }, BTC: JPY, USD: JPY } },
      {
        currencies: {
          Jpy: { maxWinPerRound: null, bets: { banker: { minStake: null }, player: null } },
          btc: null,
        },
      },
    );
    expect(currencies).toStrictEqual({ JPY: { ...JPY, bets: { banker: { maxStake: 90 } } }, USD: JPY });
  });

  test('a withdrawn bet loses its limits in every currency', () => {
    const offer = { currencies: { JPY: { ...JPY, bets: { tie: { maxStake: 50 } } } }, bets: { tie: {} } };
    expect(after(offer, { bets: { tie: null } }).currencies).toStrictEqual({ JPY });
  });

  test('a table admits 100 other currencies', () => {
    const currencies = Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`C${index}`, JPY]));
    const { errors } = resolve({ currencies: { JPY } }, after({ currencies }));
    expect(errors).toEqual([{ field: 'rules.currencies', message: 'may hold at most 100' }]);
  });

  test("none of the table's own limits binds another currency", () => {
    const rules = after({
      maxWinPerAccount: 1000,
      bets: { player: { maxStake: 200 }, tie: { pays: 9, minStake: 300 } },
      currencies: { JPY: { ...JPY, maxWinPerRound: 7, bets: { tie: { maxStake: 50 } } } },
    });
    const inYen = rulesIn(rules, 'EUR', 'JPY');
    expect(stakeLimits(inYen, 'player')).toEqual(JPY);
    expect(stakeLimits(inYen, 'tie')).toEqual({ minStake: 10, maxStake: 50 });
    expect(inYen).toMatchObject({
      maxWinPerAccount: null,
      maxWinPerRound: 7,
      bets: { tie: { pays: { win: 9 } } },
    });
    expect(rulesIn(rules, 'EUR', 'EUR')).toBe(rules);
    expect(rulesIn(rules, 'EUR', 'USD')).toBeUndefined();
  });
});

describe('side bets close halfway through a cut-card shoe', () => {
  const made = (patch, game = 'mini-baccarat') => resolveRules(game, 'dealer', patch).rules;
  const neverClosing = (game?) => ({ ...made({}, game), sideBetsUntilRound: null });
  const late = made({ sideBetsUntilRound: 60 });

  test.each([
    ['a new table', undefined, {}, 40],
    ['a new table of six decks', undefined, { decks: 6 }, 30],
    ['a new table that sends null', undefined, { decks: 1, sideBetsUntilRound: null }, 5],
    ['a new table that asks for more', undefined, { decks: 6, sideBetsUntilRound: 128 }, 128],
    ['a new table without a cut card', undefined, { reshuffle: 'every-round' }, null],
    ['a change to cut-card', made({ reshuffle: 'every-round' }), { reshuffle: 'cut-card' }, 40],
    ['a change to cut-card from 60', { ...late, reshuffle: 'every-round' }, { reshuffle: 'cut-card' }, 40],
    ['a change to every-round', made({}), { reshuffle: 'every-round' }, null],
    ['fewer decks', made({}), { decks: 4 }, 20],
    ['fewer decks from 60', late, { decks: 6 }, 30],
    ['fewer decks from 10', made({ sideBetsUntilRound: 10 }), { decks: 6 }, 10],
    ['fewer decks from never', neverClosing(), { decks: 6 }, 30],
    ['more decks', made({ decks: 4 }), { decks: 8 }, 40],
    ['a first side bet', neverClosing('mini-punto-banco'), { bets: { small: {} } }, 40],
    ['another change from 60', late, { maxStake: 500 }, 60],
    ['another change from never', neverClosing(), { maxStake: 500 }, null],
    ['null from never', neverClosing(), { sideBetsUntilRound: null }, 40],
  ])('%s', (_, current, patch, lastRound) => {
    expect(resolveRules('mini-baccarat', 'dealer', patch, current).rules.sideBetsUntilRound).toBe(lastRound);
  });
});

test.each([
  [{ bets: { big: { pays: '0.53' } } }, 'rules.bets.big.pays'],
  [{ bets: { big: { pays: { win: '0.53' } } } }, 'rules.bets.big.pays.win'],
  [{ bets: { 'banker-six': { pays: '12' } } }, 'rules.bets.banker-six.pays'],
  [{ bets: { banker: { commissionPercent: '4' } } }, 'rules.bets.banker.commissionPercent'],
  [{ decks: '6' }, 'rules.decks'],
  [{ burn: 'false' }, 'rules.burn'],
  [{ currencies: { JPY: { minStake: '1', maxStake: 9 } } }, 'rules.currencies.JPY.minStake'],
])('%j is told to lose its quotes', (patch, field) => {
  expect(resolve(patch).errors).toEqual([{ field, message: expect.stringContaining('without quotes') }]);
});
