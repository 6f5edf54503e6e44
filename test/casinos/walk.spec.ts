// Walks every operation in openapi.json, so a new route is covered as it stands. A new kind of id must be added to `furnish`.
import { download, keyOf, linesOf, logged, verify } from '../audit/auditor.js';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet } from '../support/casino.js';
import { document, operations } from '../support/contract.js';
import { useCasinoWithWallet, WALLET_SECRET } from '../support/wallet.js';

const { casino, wallet } = useCasinoWithWallet();
const { operator } = casino;

const SCOPES = ['read', 'play', 'cashier', 'tables', 'audit', 'metrics'];
const BRAND_SCOPES = SCOPES.slice(0, 3);

// Written out here, apart from the routes' own decorators.
const ALLOWED = {
  read: /^get \/v1\/(accounts|sessions|transfers|tables|table-states|shoes|rounds|bets|settlements|wallet-transactions|reports)\b|^post .*\/links$/,
  play: /^(post|patch|delete) \/v1\/(accounts(?!.*transfers)|sessions(?!.*refresh)|shoes|bets|rounds$|rounds\/\{id\}\/bets)\b/,
  cashier: /^post .*\/(transfers|resolve|retry)$/,
  tables:
    /^get \/v1\/table-states$|^\w+ \/v1\/tables\b(?!.*seat)|^post \/v1\/(rounds\/\{id\}\/(deal|void)|shoes\/\{id\}\/finish)$/,
  audit: /^get \/v1\/(audit\/|rounds\/\{id\}\/receipt)/,
  metrics: /^get \/metrics$/,
};
const FOR_ANY_KEY = /^get \/v1\/(currencies|me)\b/;

/** By the collection in front of a path's parameter: ids that belong to nobody. */
const SHARED = { tables: 'dealer', rules: '1', currencies: 'FUN', problems: 'not-found' };

/** The collection of each field that holds an id, or null if what it names is nobody's. */
const FIELDS = {
  accountId: 'accounts',
  brandId: 'brands',
  externalId: 'externalIds',
  reference: 'references',
  roundId: 'rounds',
  sessionId: 'sessions',
  shoeId: 'shoes',
  walletTransactionId: 'wallet-transactions',
  tableId: null,
  lastEventId: null,
};

const hand = { bets: [bet('player', 100), bet('banker', 100)] };
const guarded = operations.filter((operation) => operation['x-roles'].length > 0);
const nameOf = ({ method, path }) => `${method} ${path}`;
const each = (list) => test.each(list.map((operation) => [nameOf(operation), operation]));
const queryNames = ({ parameters = [] }) =>
  parameters.filter((one) => one.in === 'query').map(({ name }) => name);
const resolve = ({ $ref }) => document.components.schemas[$ref.split('/').at(-1)];
const bodySchema = ({ requestBody }) =>
  requestBody ? resolve(requestBody.content['application/json'].schema) : {};

/** Returns an id that does not exist, and sorts next to this one. */
const ghostOf = (id) => id.replace(/.{3}(.)$/, 'fad$1');

/** An externalId or a reference is chosen by a brand, and another brand may use the same one. */
const isOwnWord = (id) => id.includes('|');

let openRound, dealtRound, north, south, house;
const scopedKeys = {};

async function makeKey(name, scopes, brandId?) {
  return casino.as((await operator.do('/v1/keys', { name, scopes, brandId })).key);
}

/** Gives a brand, or the house, one or more of everything. */
async function furnish(name, key) {
  const externalIds = [`${name}|bettor1`, `${name}|bettor2`];
  const account = await key.do('/v1/accounts', {
    externalId: externalIds[0],
    currency: 'EUR',
    wallet: 'internal',
  });
  const references = [`${name}|deposit`];
  const deposit = { kind: 'deposit', amount: 100_000, reference: references[0] };
  const transfer = (number) => key.do(`/v1/accounts/${account.id}/transfers`, deposit, `deposit-${number}`);
  const entries = [await transfer(1), await transfer(2)];
  const launch = (terms) => key.do('/v1/sessions', terms);
  const sessions = [
    await launch({ accountId: account.id }),
    await launch({ externalId: externalIds[1], currency: 'EUR', wallet: 'operator' }),
  ];
  const [bettor, wes] = sessions.map(({ token }) => casino.as(token));
  const token = casino.as((await key.do(`/v1/accounts/${account.id}/tokens`)).token);

  const finished = await bettor.do('/v1/shoes', { tableId: 'solo' });
  const first = await bettor.do(`/v1/shoes/${finished.id}/rounds`, hand);
  await bettor.do(`/v1/shoes/${finished.id}/finish`);
  const shoe = await bettor.do('/v1/shoes', { tableId: 'solo' });
  const second = await bettor.do(`/v1/shoes/${shoe.id}/rounds`, hand);
  const { bets } = await bettor.do(`/v1/rounds/${openRound.id}/bets`, hand);
  await bettor.do(`/v1/rounds/${dealtRound.id}/bets`, hand);
  for (const { id } of [openRound, dealtRound]) await wes.do(`/v1/rounds/${id}/bets`, hand);
  const calls = await operator.list(`/v1/wallet-transactions?accountId=${sessions[1].accountId}`);

  const idsOf = (rows) => rows.map(({ id }) => id);
  const ids = {
    accounts: [account.id, sessions[1].accountId],
    bets: idsOf([bets[0], first.bets[0]]),
    brands: key === operator ? [] : [name],
    externalIds,
    keys: [`${name}-key`],
    ledger: idsOf(entries),
    references,
    rounds: idsOf([second.round, first.round]),
    sessions: idsOf(sessions),
    settlements: [first.bets[0].settlement.id],
    shoes: idsOf([shoe, finished]),
    'wallet-transactions': idsOf(calls),
  };
  return { key, bettor, token, ids };
}

async function makeBrand(id) {
  await operator.do('/v1/brands', { id, walletUrl: wallet.server.url, walletSecrets: [WALLET_SECRET] });
  return furnish(id, await makeKey(`${id}-key`, BRAND_SCOPES, id));
}

beforeAll(async () => {
  await operator.do('/v1/currencies', { code: 'FUN', exponent: 0, play: true });
  await casino.table('solo', {}, { id: 'solo' });
  await casino.table('dealer', {}, { id: 'dealer' });
  openRound = await operator.do('/v1/tables/dealer/rounds');
  dealtRound = (await casino.dealerRound()).round;
  for (const scope of SCOPES) scopedKeys[scope] = await makeKey(`only-${scope}`, [scope]);
  await makeKey('house-key', ['read']);
  [south, north, house] = [
    await makeBrand('south'),
    await makeBrand('north'),
    await furnish('house', operator),
  ];
  await operator.do(`/v1/rounds/${dealtRound.id}/deal`);
  await eventually(async () => (await operator.list('/v1/wallet-transactions?status=pending')).length === 0);
  await logged(casino);
});

/** Returns a path with the id that `idOf` gives for each collection in it. */
function fill(path, idOf) {
  return path.replace(/([\w-]+)\/\{\w+\}/g, (_, collection) => {
    if (!(collection in SHARED || collection in north.ids))
      throw new Error(`No id is known for ${collection} in ${path}.`);
    return `${collection}/${SHARED[collection] ?? idOf(collection)}`;
  });
}

/** Only a shared round takes bets. */
const ownPath = ({ method, path }) =>
  fill(path, (collection) =>
    collection === 'rounds' && method !== 'get' ? openRound.id : north.ids[collection][0],
  );

/** Returns a valid body: the examples of the required fields, and what the document cannot say is needed. */
function bodyFor(operation, fields = {}) {
  if (!operation.requestBody) return undefined;
  const { required = [], properties } = bodySchema(operation);
  const examples = required.map((name) => [name, properties[name].example ?? 'text']);
  const needed = {
    'post /v1/shoes': { tableId: 'solo', accountId: north.ids.accounts[0] },
    'post /v1/rounds': { ...hand, tableId: 'solo', accountId: north.ids.accounts[0] },
    'post /v1/shoes/{id}/rounds': hand,
    'post /v1/rounds/{id}/bets': { ...hand, accountId: north.ids.accounts[0] },
    'post /v1/rounds/{id}/links': { accountId: north.ids.accounts[0] },
    'post /v1/accounts/{id}/transfers': { amount: 100 },
    'post /v1/sessions': 'accountId' in fields ? {} : { externalId: 'north|bettor1', currency: 'EUR' },
  };
  return { ...Object.fromEntries(examples), ...needed[nameOf(operation)], ...fields };
}

/** Of an event stream it returns the first message. */
async function send(caller, { method, responses }, url, body?) {
  if (!responses[200]?.content['text/event-stream']) {
    const { status, text, body: bytes } = await caller.send(method, url, body);
    return { status, text: text ?? bytes.toString() };
  }
  const response = await fetch(casino.url + url, { headers: { authorization: `Bearer ${caller.secret}` } });
  const reader = response.body.getReader();
  const { value } = await reader.read();
  await reader.cancel();
  return { status: response.status, text: Buffer.from(value).toString() };
}

const foreignIdsIn = (text) =>
  [south, house].flatMap(({ ids }) => Object.values(ids).flat()).filter((id) => text.includes(id));

/** Returns all that the house can read of the others' accounts. */
function readOthers() {
  const lists = ['sessions', 'shoes', 'bets', 'settlements', 'transfers', 'wallet-transactions'];
  const paths = [south, house]
    .flatMap(({ ids }) => ids.accounts)
    .flatMap((id) => [`accounts/${id}`, ...lists.map((list) => `${list}?accountId=${id}`)]);
  // A key's last use is stored seconds later, and the walk itself starts sessions with north's key.
  const withoutUse = ({ lastUsedAt, tokenLastUsedAt, liveSessions, ...key }) => key;
  return Promise.all([
    ...[...paths, 'accounts?brandId=south', 'brands'].map((path) => operator.read(`/v1/${path}`)),
    operator.list('/v1/keys').then((keys) => keys.map(withoutUse)),
  ]);
}

describe('each scope allows its own routes, and a refusal names the scopes that would allow it', () => {
  each(guarded)('%s', async (name, operation) => {
    const url = fill(operation.path.replace('tables/{id}', 'tables/none'), (kind) =>
      ghostOf(north.ids[kind][0]),
    );
    const allowed = SCOPES.filter((scope) => ALLOWED[scope].test(name) || FOR_ANY_KEY.test(name));
    const answers = await Promise.all(SCOPES.map((scope) => send(scopedKeys[scope], operation, url)));

    expect(SCOPES.filter((_, place) => answers[place].status !== 403)).toEqual(allowed);
    for (const { text } of answers.filter(({ status }) => status === 403))
      expect(text).toContain(allowed.length > 0 ? `scope ${allowed.join(' or ')}.` : 'no scope allows it');
  });
});

describe("another brand's id, or the house's, is like one that does not exist", () => {
  let before;
  beforeAll(async () => (before = await readOthers()));

  /** Sends a request with an id and with a similar one that does not exist, as each of the brand's callers. Returns what its key got. */
  async function expectAlike(operation, id, requestWith) {
    const answerTo = async (caller, sent) => {
      const { status, text } = await send(caller, operation, ...requestWith(sent));
      const rest = text.replaceAll(sent, 'ID');
      expect(foreignIdsIn(rest)).toEqual([]);
      // What a write makes has ids, times, tokens and balances of its own.
      return { status, text: status === 201 ? rest.replace(/"[^"]{24,}"|\d+/g, '') : rest };
    };
    const answers = [];
    for (const caller of [north.key, north.token, north.bettor]) {
      answers.push(await answerTo(caller, id));
      expect([id, answers.at(-1)]).toEqual([id, await answerTo(caller, ghostOf(id))]);
    }
    return answers[0];
  }

  const foreign = (collection) => [...south.ids[collection], ...house.ids[collection]];

  const ownedIn = ({ path }) =>
    [...path.matchAll(/([\w-]+)\/\{/g)].map(([, collection]) => collection).filter((one) => !(one in SHARED));

  each(operations.filter((one) => ownedIn(one).length > 0))('in the path of %s', async (_, operation) => {
    const { path, method } = operation;
    for (const collection of ownedIn(operation)) {
      for (const id of foreign(collection)) {
        const urlWith = (sent) => fill(path, (kind) => (kind === collection ? sent : north.ids[kind][0]));
        const { status } = await expectAlike(operation, id, (sent) => [urlWith(sent), bodyFor(operation)]);
        // A 400 would mean that the request was refused before its id was looked at.
        expect([403, 404]).toContain(status);
      }
    }
    if (method === 'get') {
      const { status } = await send(
        operator,
        operation,
        fill(path, (kind) => south.ids[kind][0]),
      );
      expect([200, 409]).toContain(status);
    }
  });

  const idFields = (names) =>
    names.filter((name) => (name.endsWith('Id') || name in FIELDS) && FIELDS[name] !== null);
  function foreignFor(field) {
    if (!(field in FIELDS)) throw new Error(`No id is known for the field ${field}.`);
    return foreign(FIELDS[field]);
  }

  each(guarded.filter((one) => idFields(queryNames(one)).length > 0))(
    'in a filter of %s',
    async (_, operation) => {
      const formats = queryNames(operation).includes('format') ? ['', '&format=csv'] : [''];
      for (const field of idFields(queryNames(operation))) {
        for (const [place, id] of foreignFor(field).entries()) {
          const urlWith = (sent) =>
            `${ownPath(operation)}?${field}=${encodeURIComponent(sent)}${formats[place % formats.length]}`;
          const { status, text } = await expectAlike(operation, id, (sent) => [urlWith(sent)]);
          expect(status).not.toBe(400);
          if (status === 200 && text.startsWith('{')) expect(JSON.parse(text).data).toEqual([]);
        }
      }
    },
  );

  each(guarded.filter((one) => queryNames(one).includes('cursor')))(
    'in a cursor of %s',
    async (_, operation) => {
      const filter = queryNames(operation).includes('brandId') ? '&brandId=south' : '';
      const list = `${fill(operation.path, (kind) => south.ids[kind][0])}?limit=1${filter}`;
      const place = Buffer.from((await operator.read(list)).nextCursor ?? '', 'base64url').toString();
      const [standIn] = /[0-9a-f-]{36}/.exec(place) ?? [];
      for (const id of standIn ? [standIn, ...foreign('ledger'), ...foreign('shoes')] : []) {
        const cursorWith = (sent) => Buffer.from(place.replace(standIn, sent)).toString('base64url');
        await expectAlike(operation, id, (sent) => [`${ownPath(operation)}?cursor=${cursorWith(sent)}`]);
      }
      const { text } = await send(north.key, operation, `${ownPath(operation)}?limit=1`);
      expect(foreignIdsIn(Buffer.from(JSON.parse(text).nextCursor ?? '', 'base64url').toString())).toEqual(
        [],
      );
    },
  );

  const bodyFields = (operation) => idFields(Object.keys(bodySchema(operation).properties ?? {}));

  each(guarded.filter((one) => bodyFields(one).length > 0))('in the body of %s', async (_, operation) => {
    for (const field of bodyFields(operation)) {
      for (const id of foreignFor(field)) {
        const own =
          field === 'externalId' ? { currency: operation.path.includes('sessions') ? 'USD' : 'GBP' } : {};
        const requestWith = (sent) => [ownPath(operation), bodyFor(operation, { ...own, [field]: sent })];
        const { status } = await expectAlike(operation, id, requestWith);
        expect(isOwnWord(id) ? [201] : [403, 404]).toContain(status);
      }
    }
  });

  test('as the id of a new account', async () => {
    const operation = operations.find((one) => nameOf(one) === 'post /v1/accounts');
    const requestWith = (id) => [operation.path, { id, currency: 'EUR' }];
    expect((await expectAlike(operation, south.ids.accounts[0], requestWith)).status).toBe(400);
  });

  test('and none of it has changed anything', async () => {
    expect(await readOthers()).toEqual(before);
    for (const { token, bettor } of [south, house])
      for (const caller of [token, bettor]) expect(verdictOf(await caller.get('/v1/accounts'))).toBe('200');
  });
});

describe("a brand's own reads", () => {
  const reads = guarded.filter(
    (operation) => operation.method === 'get' && ALLOWED.read.test(nameOf(operation)),
  );
  const urlsOf = (operation) =>
    (queryNames(operation).includes('format') ? ['', '?format=csv'] : ['']).map(
      (query) =>
        ownPath(operation) +
        (operation.path.includes('/seat') ? `?accountId=${north.ids.accounts[0]}` : query),
    );

  each(reads)('%s shows nothing of the others', async (_, operation) => {
    for (const url of urlsOf(operation)) {
      const answers = await Promise.all(
        [north.key, north.token].map((caller) => send(caller, operation, url)),
      );
      expect([200, 409]).toContain(answers[0].status);
      // By now the brand has used the other brands' external ids and references.
      const text = answers.map((answer) => answer.text).join();
      expect(foreignIdsIn(text.replace(/\w+\|\w+/g, ''))).toEqual([]);
    }
  });

  const lists = reads.filter(({ path }) => !/\{|table/.test(path));

  each(lists)('%s is what the house gets with brandId', async (_, { path }) => {
    const own = await north.key.read(path);
    expect(own.data.length).toBeGreaterThan(0);
    for (const caller of [operator, casino.auditor, scopedKeys.read, north.key])
      expect(await caller.read(`${path}?brandId=north`)).toEqual(own);
    expect(await operator.read(path)).not.toEqual(own);
  });

  test.each(['shoes', 'rounds'])(
    'its %s and the shared ones come in one order, on pages of any size',
    async (list) => {
      for (const order of ['asc', 'desc']) {
        const all = await operator.list(`/v1/${list}?order=${order}`);
        const expected = all.filter(({ id, tableId }) => tableId !== 'solo' || north.ids[list].includes(id));
        expect(expected).toHaveLength(4);
        for (const limit of [1, 3])
          expect(await north.key.list(`/v1/${list}?order=${order}`, limit)).toEqual(expected);
        for (const tableId of ['solo', 'dealer']) {
          expect(await north.key.list(`/v1/${list}?order=${order}&tableId=${tableId}`, 1)).toEqual(
            expected.filter((one) => one.tableId === tableId),
          );
        }
      }
    },
  );

  test("do not change when the others play, but for a shared round's totals", async () => {
    const settled = [...lists.flatMap(urlsOf), `/v1/rounds/${openRound.id}`, `/v1/shoes/${openRound.shoeId}`];
    const readAll = () => Promise.all(settled.map((url) => download(north.key, url)));
    const before = await readAll();
    for (const { key, bettor, ids } of [south, house]) {
      await key.do(`/v1/accounts/${ids.accounts[0]}/transfers`, { kind: 'withdrawal', amount: 700 });
      await key.do('/v1/sessions', { externalId: 'new', currency: 'CHF' });
      await bettor.do(`/v1/shoes/${ids.shoes[0]}/rounds`, hand);
      await bettor.do(`/v1/shoes/${ids.shoes[0]}/finish`);
      await bettor.do(`/v1/bets/${ids.bets[0]}/cancel`);
    }
    expect(await readAll()).toEqual(before);
    expect((await north.key.read(`/v1/rounds/${openRound.id}/totals`)).data).toEqual([
      { currency: 'EUR', bettors: 6, stakes: { player: 400, banker: 600 }, greatestWin: 570 },
    ]);
  });

  test("a shared round's receipt is for one of its accounts, and verifies without the other accounts", async () => {
    const path = `/v1/rounds/${dealtRound.id}/receipt`;
    expect((await north.key.get(path)).body.errors).toMatchObject([{ field: 'accountId' }]);
    const receipt = await download(north.key, `${path}?accountId=${north.ids.accounts[0]}`);
    expect(foreignIdsIn(receipt)).toEqual([]);
    expect(linesOf(receipt).filter(({ record }) => record?.type === 'bets-settled')).toHaveLength(1);
    expect(await verify(receipt, await keyOf(casino))).toMatchObject({ ok: true, failures: [] });
  });
});

test('each brand has its own idempotency keys', async () => {
  const answers = [];
  for (const { key } of [north, south, house])
    answers.push(await key.do('/v1/accounts', { externalId: 'same', currency: 'EUR' }, 'same-key'));
  expect(answers.map(({ brandId }) => brandId)).toEqual(['north', 'south', null]);
});
