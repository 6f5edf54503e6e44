import { readFileSync } from 'node:fs';
import { readSettings } from '#api/config/settings';
import { startService } from '#api/main';
import { SeedSource } from '#api/secrets/seed-vault';
import { Logger } from '#api/observability/logger';
import { OPERATOR_KEY } from '../harness/instance.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';

const vectors = JSON.parse(readFileSync('test/vectors/shoes.json', 'utf8'));

describeOnPostgres('the service with stacked shoes', () => {
  const casino = useCasino({ instances: 0 });
  const { operator } = casino;
  let service, nextSeed;
  let log = '';

  beforeAll(async () => {
    const seeds = { provide: SeedSource, useValue: { next: () => Buffer.from(nextSeed, 'hex') } };
    const logger = new Logger('debug', { write: (line) => (log += line) });
    service = await startService(readSettings(casino.env), logger, [seeds]);
    casino.instances.push({ url: service.url, kill: () => service.stop() });
  });

  test('no undealt key or credential is in an answer, the log or the database', async () => {
    const vector = vectors.find(({ rules }) => rules.reshuffle === 'every-round');
    nextSeed = vector.seed;
    const solo = await casino.solo();
    const shared = await casino.dealerRound();
    await operator.do(`${shared.path}/deal`);
    const open = await operator.do(`/v1/tables/${shared.table.id}/rounds`);
    const hand = { bets: [bet('player', 100)] };
    const { token } = await operator.do(`/v1/accounts/${solo.account.id}/tokens`, {}, 'token');

    const responses = [
      await solo.account.post(solo.path, hand, 'first'),
      await solo.account.post(solo.path, { bets: [bet('player', 999_999)] }),
      await solo.account.post(`/v1/rounds/${open.id}/bets`, hand),
    ];
    await casino.sql('ALTER TABLE round ADD CONSTRAINT broken CHECK (number < 2) NOT VALID');
    responses.push(await rawPost(solo.path, hand), await rawPost(`/v1/rounds/${open.id}/deal`));
    await casino.sql('ALTER TABLE round DROP CONSTRAINT broken');
    expect(responses.map(verdictOf)).toEqual([
      '201',
      '422 insufficient-funds',
      '201',
      '500 internal-error',
      '500 internal-error',
    ]);
    for (const list of ['shoes', 'rounds', 'rounds?format=csv', 'tables', 'bets'])
      responses.push(await operator.get(`/v1/${list}`));

    const tables = await casino.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
    const dump = await Promise.all(
      tables.map(({ tablename }) => casino.sql(`SELECT to_json(t) FROM ${tablename} t`)),
    );
    const everything = JSON.stringify([responses.map(({ text }) => text), log, dump]);
    const [dealt, ...undealt] = vector.rounds.map(({ key }) => Buffer.from(key, 'hex'));
    const spellings = undealt.flatMap((key) =>
      ['hex', 'base64', 'base64url'].map((form) => key.toString(form).slice(0, 24)),
    );

    expect(everything).toContain(dealt.toString('hex'));
    expect(
      [...spellings, token, OPERATOR_KEY, casino.env.BACCARAT_MASTER_KEY].filter((secret) =>
        everything.includes(secret),
      ),
    ).toEqual([]);
    // The failed request gives the same cards when it is sent again.
    const again = await solo.account.do(solo.path, { ...hand, clientSeed: 'abc' });
    expect(again.round.result).toEqual(vector.rounds[1].result);
  });

  /** A 500 is outside the contract that `Caller` checks. */
  async function rawPost(path, body?) {
    const headers = { authorization: `Bearer ${OPERATOR_KEY}`, 'content-type': 'application/json' };
    const response = await fetch(service.url + path, { method: 'POST', headers, body: JSON.stringify(body) });
    const text = await response.text();
    return { status: response.status, text, body: JSON.parse(text) };
  }

  test.each(vectors)('deals "$name" card for card', async ({ rules, seed, commitment, burnCard, rounds }) => {
    nextSeed = seed;
    const isSolo = rounds[0].clientSeed !== '';
    const solo = isSolo && (await casino.solo(rules));
    const table = solo.table ?? (await casino.table('dealer', rules));

    for (const { number, key, clientSeed, result = null, cardsLeft, lastInShoe } of rounds) {
      const opened = isSolo ? null : await operator.do(`/v1/tables/${table.id}/rounds`);
      const round = isSolo
        ? (await solo.account.do(solo.path, { bets: [bet('tie', 100)], clientSeed })).round
        : await operator.do(
            `/v1/rounds/${opened.id}/${result ? 'deal' : 'void'}`,
            result ? undefined : { reason: 'Test' },
          );
      expect(round).toMatchObject({ number, result, lastInShoe, proof: { key } });
      const shoe = await operator.read(`/v1/shoes/${round.shoeId}`);
      expect(shoe).toMatchObject({ commitment, burnCard, cardsLeft, seed: lastInShoe ? seed : null });
    }
  });
});
