import { resolveRules } from '#baccarat';
import { knownFractionsOf, withOdds } from './offered-bets.js';

test('a transaction that meets new terms ends without computing their odds, and runs again', async () => {
  const { rules } = resolveRules('mini-baccarat', 'dealer', {});
  const versions = [{ tableId: 'pit', rulesVersion: 1, rules }];
  const endings = [];
  async function transact() {
    try {
      const fractions = JSON.parse(knownFractionsOf(versions));
      endings.push('committed');
      return fractions;
    } catch (error) {
      endings.push('rolled back');
      throw error;
    }
  }
  expect(await withOdds(transact)).toMatchObject([{ tableId: 'pit', type: 'banker', pays: [0.95] }]);
  await withOdds(transact);
  expect(endings).toEqual(['rolled back', 'committed', 'committed']);
});
