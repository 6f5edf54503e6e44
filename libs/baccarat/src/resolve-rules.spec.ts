import fc from 'fast-check';
import { resolveRules } from './index.js';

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
