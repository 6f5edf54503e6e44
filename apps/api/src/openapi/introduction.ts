export const INTRODUCTION = `
Two hands, **Player** and **Banker**, get two or three cards each by fixed rules. The total nearer to 9 wins.
You bet on a hand, on a tie or on a side bet. Every card comes from a seed that you can have fixed before your bet,
and every response carries what you need to check it.

## A first hand

Press **Authorize**, and paste \`BACCARAT_OPERATOR_KEY\`, which \`npm start\` keeps in \`data/keys.env\`.
Then execute these as they stand:

1. Under **Tables**, \`POST /v1/tables\` makes a solo table.
2. Under **Accounts**, \`POST /v1/accounts\` opens an account, and \`POST /v1/accounts/{id}/transfers\` funds it.
3. Under **Solo play**, \`POST /v1/rounds\` plays a hand. The response has the cards, the payout and the balance.
   Change \`clientSeed\` for each hand.
4. Under **History**, \`GET /v1/rounds\` lists the account's hands.

The examples under **Shared tables** use the tables of the demo data, which \`npm start\` makes.
To see a table, open the link that \`npm start\` printed. There are also [the audit page](audit) and [the operator page](operate).

## Roles

| Credential | May |
| --- | --- |
| Operator key | do everything. Only this key manages keys, brands and currencies, and releases held wallet calls. Keep it on your server. |
| Auditor key | read everything, and change nothing. |
| Key from \`POST /v1/keys\` | do what its scopes allow: \`read\`, \`play\`, \`cashier\`, \`tables\`, \`audit\` or \`metrics\`. Each route names the scopes that it accepts. |
| A brand's key | the same, but it sees only tables, shared rounds and what belongs to its brand's accounts. |
| Account token | play for one account, and read tables, shared rounds and that account's records. |

## Conventions

- Amounts are integers in minor units: 1000 is 10.00 EUR. Times are in UTC.
- Give every POST an \`Idempotency-Key\`. A 4xx changed nothing. After a 5xx or no response, the outcome is unknown:
  send the same request with the same key, and it takes effect once. A refusal is not stored, so it applies only
  to that attempt. An earlier attempt that is still in flight may yet be accepted.
  All keys of the house share their idempotency keys, as do all keys of one brand. So choose random ones.
- A refusal is an RFC 9457 problem document. Its \`code\` is for programs, and its \`detail\` is for people.
- A shoe can end at any time, for example when the database restarts. If you name shoes, start a new one on \`shoe-finished\`.
- Lists come newest first. Pass \`nextCursor\` as \`cursor\` for the next page. A period includes \`from\`, and leaves out \`to\`.
- Records are permanent. Use pseudonyms as ids, and keep personal data out of ids, seeds and reasons.
- New fields, enumeration values, codes and event names may appear. Ignore those that you do not know.
`.trim();

export const TAGS = {
  Tables: 'Rules, their versions and their odds.',
  Accounts: 'Balances, transfers and tokens.',
  'Solo play': 'Each account has its own shoe, and a hand is one request.',
  History: 'Shoes, rounds, bets and settlements.',
  Seats: 'All that one account sees at one table. A front end draws it, and needs nothing else.',
  'Shared tables': 'Many accounts bet on one hand, dealt by the operator or by the clock.',
  Sessions: "A bettor's visit, from the casino's lobby to a table and back.",
  Casinos: 'Keys with scopes, brands that share the tables, and currencies. All are optional.',
  Wallet: "Calls to the casino's own wallet.",
  Audit: 'The signed log of everything that happened, and its proofs.',
  Reports: 'Totals for a period, as JSON or CSV.',
  Monitoring: 'Health, version and metrics.',
  Problems: 'Where the `type` of a problem document leads.',
};
