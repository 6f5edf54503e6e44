export const INTRODUCTION = `
Two hands, **Player** and **Banker**, get two or three cards each by fixed rules. The total nearer to 9 wins.
You bet on a hand, on a tie or on a side bet. Every card comes from a seed that was fixed before your bet,
and every answer carries what you need to check it.

## A first hand

On the demo data, which \`npm start\` makes:

1. Press **Authorize**, and paste \`BACCARAT_OPERATOR_KEY\` from \`data/keys.env\`.
2. Under **Solo play**, execute \`POST /v1/shoes\` as it stands. Copy the answer's \`id\`.
3. In \`POST /v1/shoes/{id}/rounds\`, put that in place of the example \`id\`, and execute it.
   The answer has the cards, the payout and the balance. Change \`clientSeed\` for each hand.
4. Under **History**, find the round with \`GET /v1/rounds\`.

To see a table, open the link that \`npm start\` printed. Auditors have [a page of their own](audit).

## Roles

| Credential | May |
| --- | --- |
| Operator key | do everything, and alone manage keys, brands and currencies. Keep it on your server. |
| Auditor key | read everything, and change nothing. |
| Key from \`POST /v1/keys\` | do what its scopes allow: \`read\`, \`play\`, \`cashier\`, \`tables\`, \`audit\` or \`metrics\`. Each route names those that it takes. |
| A brand's key | the same, but it sees only tables, shared rounds and what belongs to its brand's accounts. |
| Account token | play for one account, and read tables, shared rounds and what is its own. |

## Conventions

- Amounts are integers in minor units: 1000 is 10.00 EUR. Times are in UTC.
- Give every POST an \`Idempotency-Key\`. A 4xx changed nothing. After a 5xx or no answer the outcome is unknown:
  send the same request with the same key, and it takes effect once. A refusal is not stored, so it speaks only
  for its own attempt: an earlier one that is still on its way may yet be accepted.
- A refusal is an RFC 9457 problem document. Programs read its \`code\`, people its \`detail\`.
- Lists come newest first. Pass \`nextCursor\` as \`cursor\` for the next page.
- Records are permanent. Use pseudonyms as ids, and keep personal data out of ids, seeds and reasons.
- Fields, enumerations, codes and event names may grow. Ignore those that you do not know.
`.trim();

export const TAGS = {
  'Solo play': 'Each account has its own shoe, and a hand is one request.',
  'Shared tables': 'Many accounts bet on one hand, dealt by the operator or by the clock.',
  History: 'Shoes, rounds, bets and settlements.',
  Accounts: 'Balances, transfers and tokens.',
  Sessions: "A bettor's visit, from the casino's lobby to a table and back.",
  Tables: 'Rules, their versions and their odds.',
  Casinos: 'Keys with scopes, brands that share the tables, and currencies. All are optional.',
  Wallet: "Calls to the casino's own wallet.",
  Audit: 'The signed log of everything that happened, and its proofs.',
  Reports: 'Totals for a period, as JSON or CSV.',
  Monitoring: 'Health, version and metrics.',
  Problems: 'Where the `type` of a problem document leads.',
};
