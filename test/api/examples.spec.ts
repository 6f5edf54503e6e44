import { useCasino } from '../support/casino.js';
import { operationsIn, sendExample } from '../support/examples.js';

const casino = useCasino();

test("on a new database, the introduction's examples lead to a hand and its history", async () => {
  const document = await casino.nobody.read('/openapi.json');
  const steps = [...document.info.description.split('## ')[1].matchAll(/`(GET|POST) (\S+)`/g)].map(
    ([, verb, route]) =>
      operationsIn(document).find(({ method, path }) => method === verb.toLowerCase() && path === route),
  );
  const places = steps.map(({ tags }) => document.tags.findIndex(({ name }) => name === tags[0]));
  expect(places).toEqual([0, 1, 1, 2, 3]);

  const answers = [];
  for (const step of steps) {
    const { ok, text, body } = await sendExample(casino.operator, step);
    expect(ok || text).toBe(true);
    answers.push(body);
    // Other play goes on meanwhile, and must not push the hand off the first page.
    await casino.dealerRound();
  }
  const [{ round }, history] = answers.slice(-2);
  expect(history.data).toMatchObject([{ id: round.id, status: 'settled', bets: [{ amount: 1000 }] }]);
});
