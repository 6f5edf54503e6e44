// A program as a casino would write it against the client. It prints what it saw.
import { BaccaratClient, randomId, RoundChecker, SoloSeat } from 'baccarat-server/client';

const baseUrl = process.env.BACCARAT_URL;
const operator = new BaccaratClient({ baseUrl, token: process.env.BACCARAT_OPERATOR_KEY });
const { id } = await operator.post('/v1/accounts', { body: { id: randomId(), currency: 'EUR' } });
await operator.post('/v1/accounts/{id}/transfers', { path: { id }, body: { kind: 'deposit', amount: 5000 } });
const { token } = await operator.post('/v1/accounts/{id}/tokens', { path: { id } });
const client = new BaccaratClient({ baseUrl, token });
const table = (mode) =>
  operator.post('/v1/tables', { body: { id: randomId(), game: 'mini-baccarat', mode, currency: 'EUR' } });
const bets = [{ type: 'banker', amount: 101 }];
const seen = { verdicts: [], events: [], ledgerTotal: 0 };

const seat = new SoloSeat(client, { tableId: (await table('solo')).id, accountId: id });
for (let hand = 0; hand < 3; hand++) seen.verdicts.push((await seat.play(bets)).verification.verdict);
seen.refusal = await seat.play([{ type: 'tie', amount: 9000 }]).catch(({ code }) => code);

const dealer = await table('dealer');
const checker = new RoundChecker(client);
for await (const { type, data } of client.events(dealer.id)) {
  seen.events.push(type);
  if (type === 'snapshot') await operator.post('/v1/tables/{id}/rounds', { path: { id: dealer.id } });
  if (type === 'shoe-started') checker.noteShoe(data);
  if (type === 'round-opened') {
    await client.post('/v1/rounds/{id}/bets', { path: { id: data.id }, body: { bets } });
    await operator.post('/v1/rounds/{id}/deal', { path: { id: data.id } });
  }
  if (type === 'round-settled') {
    const settled = await client.get('/v1/bets', { query: { roundId: data.id } });
    seen.verdicts.push((await checker.check(data, settled.data)).verdict);
    break;
  }
}

for await (const { amount } of client.list('/v1/accounts/{id}/ledger', {
  path: { id },
  query: { limit: 2 },
})) {
  seen.ledgerTotal += amount;
}
seen.balance = (await client.get('/v1/accounts/{id}', { path: { id } })).balance;
console.log(JSON.stringify(seen));
