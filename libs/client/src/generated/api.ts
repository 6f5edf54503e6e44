// Written by `npm run openapi` from openapi.json.

export interface paths {
    "/v1/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Say who is calling
         * @description **Roles:** operator, auditor, account. **Scopes:** read or play or cashier or tables or audit or metrics.
         */
        get: operations["getMe"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/beacon/chain": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the drand chain that beacon tables use
         * @description It is as a relay serves it. Believe it only if it hashes to a chain that you chose yourself: anybody can run one.
         *
         *     Open to all.
         */
        get: operations["getBeaconChain"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rounds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List rounds
         * @description With `accountId`: the rounds in which that account bet, each with its `bets`. A token gets the same, unless it names a shared table or shoe. `from` and `to` apply to `openedAt`.
         *
         *     **Roles:** operator, auditor, account. **Scopes:** read.
         */
        get: operations["listRounds"];
        put?: never;
        /**
         * Play a hand: bet, deal and settle at once
         * @description It plays on the account's live shoe at the table, and starts one if there is none that can deal. Such a shoe is chosen after the house has seen `clientSeed`, so its first hand proves less. To check every card, start a shoe first and send `shoeId`.
         *
         *     **Roles:** operator, account. **Scopes:** play.
         */
        post: operations["playHand"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/shoes/{id}/rounds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Play a hand on a given shoe
         * @description It never starts a shoe, so `nextShoe` is null. After a round with `lastInShoe`, start one.
         *
         *     **Roles:** operator, account. **Scopes:** play.
         */
        post: operations["playRound"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tables/{id}/rounds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Open a round at a dealer table
         * @description It starts a shoe when one is needed.
         *
         *     **Roles:** operator. **Scopes:** tables.
         */
        post: operations["openRound"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rounds/{id}/deal": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Call "no more bets", deal and pay, at a dealer table
         * @description A deal of tens of thousands of bets goes on after its caller has had a 503. Read the round to see it end.
         *
         *     **Roles:** operator. **Scopes:** tables.
         */
        post: operations["dealRound"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rounds/{id}/void": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Void an open round, and refund every bet
         * @description Its key is revealed, so that anyone can see which cards would have come. A beacon round that has closed cannot be voided until `voidAfterSeconds` have passed.
         *
         *     **Roles:** operator. **Scopes:** tables.
         */
        post: operations["voidRound"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rounds/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a round, with its cards and their proof
         * @description **Roles:** operator, auditor, account. **Scopes:** read.
         */
        get: operations["getRound"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rounds/{id}/totals": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Sum a shared round's standing bets
         * @description One line for each currency, over all brands. A finished round keeps the totals that it ended with.
         *
         *     **Roles:** operator, auditor, account. **Scopes:** read.
         */
        get: operations["getRoundTotals"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/table-states": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List what is happening at each table
         * @description It is made for a console that polls. A closed table is left out once its last round is over.
         *
         *     **Roles:** operator, auditor. **Scopes:** read or tables.
         */
        get: operations["listTableStates"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rounds/{id}/bets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Bet on an open round
         * @description The table's `currentRoundId` names it. An account may place 200 bets in a round, and a round takes 100,000.
         *
         *     **Roles:** operator, account. **Scopes:** play.
         */
        post: operations["placeBets"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/bets/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Take a bet back while betting is open
         * @description **Roles:** operator, account. **Scopes:** play.
         */
        post: operations["cancelBet"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/bets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List bets
         * @description `from` and `to` apply to `placedAt`.
         *
         *     **Roles:** operator, auditor, account. **Scopes:** read.
         */
        get: operations["listBets"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/bets/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a bet and its settlement
         * @description **Roles:** operator, auditor, account. **Scopes:** read.
         */
        get: operations["getBet"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/wallet-transactions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the calls to the casino's wallet
         * @description With `status=pending`, these are the calls that the wallet has not confirmed yet.
         *
         *     **Roles:** operator, auditor. **Scopes:** read.
         */
        get: operations["listWalletTransactions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/wallet-transactions/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read one call to the casino's wallet
         * @description **Roles:** operator, auditor. **Scopes:** read.
         */
        get: operations["getWalletTransaction"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/wallet-transactions/{id}/resolve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * End a pending credit or rollback that was settled by hand
         * @description The call is not sent again. An attempt that is at the wallet is waited for, for up to ten seconds. If the wallet confirms it, the answer is `transaction-finished`. If it has not ended by then, the answer is `wallet-unavailable`, and nothing has changed.
         *
         *     **Roles:** operator. **Scopes:** cashier.
         */
        post: operations["resolveWalletTransaction"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/wallet-transactions/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Retry one wallet's stuck credits and rollbacks now
         * @description Calls that are held after a restore, or that are at the wallet now, stay as they are.
         *
         *     **Roles:** operator. **Scopes:** cashier.
         */
        post: operations["retryWalletTransactions"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/wallet-transactions/{id}/release": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Let a call that is held after a restore be sent
         * @description A call that is not held stays as it is.
         *
         *     **Roles:** operator.
         */
        post: operations["releaseWalletTransaction"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/wallet-transactions/release": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Let all the calls that are held after a restore be sent
         * @description If this is interrupted, a repeat releases the rest. Calls that are held later stay held.
         *
         *     **Roles:** operator.
         */
        post: operations["releaseWalletTransactions"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/brands/{id}/wallet-checks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Find out which of a brand's secrets its wallet accepts
         * @description Sends the wallet a balance call with each stored secret alone, and one with a wrong secret. No money moves, and no balance is stored.
         *
         *     **Roles:** operator.
         */
        post: operations["checkBrandWallet"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rounds/{id}/links": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Make a link to one account's part of a round
         * @description The page shows the cards, the account's bets and their payouts, and checks them in the browser. The account's brand may frame it. Its token opens nothing else, and ends as an account's token does.
         *
         *     **Roles:** operator. **Scopes:** read.
         */
        post: operations["createLink"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/links/current": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the round that a link shows
         * @description This is the only route that takes a link's token.
         *
         *     **Roles:** link.
         */
        get: operations["getLinkedRound"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/problems/{code}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * What a code means
         * @description Open to all.
         */
        get: operations["getProblemType"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/settlements": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List settlements
         * @description Every bet ends with exactly one. `from` and `to` apply to `settledAt`.
         *
         *     **Roles:** operator, auditor, account. **Scopes:** read.
         */
        get: operations["listSettlements"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/settlements/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a settlement
         * @description **Roles:** operator, auditor, account. **Scopes:** read.
         */
        get: operations["getSettlement"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/shoes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List shoes
         * @description A token gets its own, unless it names a shared table. To resume play, ask for `status=active`.
         *
         *     **Roles:** operator, auditor, account. **Scopes:** read.
         */
        get: operations["listShoes"];
        put?: never;
        /**
         * Start a shoe at a solo table
         * @description It finishes the account's earlier shoe at the table. To resume that one, list the active shoes.
         *
         *     **Roles:** operator, account. **Scopes:** play.
         */
        post: operations["createShoe"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/shoes/{id}/finish": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Finish a shoe early, and publish its seed
         * @description A token finishes only its own. The operator can finish a shared table's too.
         *
         *     **Roles:** operator, account. **Scopes:** play or tables.
         */
        post: operations["finishShoe"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/shoes/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a shoe, with its seed once it is finished
         * @description **Roles:** operator, auditor, account. **Scopes:** read.
         */
        get: operations["getShoe"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/shoes/{id}/roads": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a shoe's scoreboards
         * @description Each road lists its cells in the order of play. Void rounds are left out.
         *
         *     **Roles:** operator, auditor, account. **Scopes:** read.
         */
        get: operations["getRoads"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tables/{id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Follow a shared table
         * @description For those who watch a table without an account. A bettor follows a seat instead.
         *
         *     Server-sent events. The Swagger UI cannot show a stream: use `curl -N` or `EventSource`.
         *
         *     | Event | Data |
         *     | --- | --- |
         *     | `snapshot` | Snapshot. It comes first, unless the stream resumes. |
         *     | `round-opened`, `round-settled`, `round-voided` | Round |
         *     | `shoe-started`, `shoe-finished` | Shoe |
         *     | `table-changed` | Table |
         *
         *     `Last-Event-ID` resumes on any instance, with no gap and no repeat. An id that is unknown, over an hour old or
         *     1000 events behind gets a snapshot. The stream ends when its key is revoked, its token stops working, or
         *     its brand loses the table.
         *
         *     **Roles:** operator, auditor, account. **Scopes:** read or tables.
         */
        get: operations["followTable"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tables/{id}/seat": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read all that an account sees at a table
         * @description It asks a casino's wallet for the balance. To stay up to date, follow the seat's stream.
         *
         *     **Roles:** operator, auditor, account. **Scopes:** read.
         */
        get: operations["getSeat"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tables/{id}/seat/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Follow a seat
         * @description Server-sent events named `seat`. The Swagger UI cannot show a stream: use `curl -N` or `EventSource`.
         *
         *     The first event holds the whole Seat. Each later one holds the top-level fields that changed, each whole, so
         *     `Object.assign` keeps a copy true. Nothing is resumed: a new connection starts with the whole seat.
         *
         *     A result, the account's settlements and the balance that they led to arrive in one event. `totals` change at most every
         *     two seconds. The stream is never silent for more than five seconds: an event may hold `serverTime` alone. It ends with
         *     its token, key or session.
         *
         *     **Roles:** operator, auditor, account. **Scopes:** read.
         */
        get: operations["followSeat"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List accounts
         * @description A token lists only its own account.
         *
         *     **Roles:** operator, auditor, account. **Scopes:** read.
         */
        get: operations["listAccounts"];
        put?: never;
        /**
         * Open an account
         * @description **Roles:** operator. **Scopes:** play.
         */
        post: operations["createAccount"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read an account and its balance
         * @description **Roles:** operator, auditor, account. **Scopes:** read.
         */
        get: operations["getAccount"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Suspend a person's accounts, or make them active again
         * @description This changes all accounts with the same brand and `externalId`. A suspended account takes no new bets. Its open bets are paid, and it can cancel and withdraw. Only the house can end its own suspension.
         *
         *     **Roles:** operator. **Scopes:** play.
         */
        patch: operations["changeAccount"];
        trace?: never;
    };
    "/v1/accounts/{id}/external-id": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Erase an account's externalId
         * @description Only the account's id remains. Its tokens and sessions end, and their `walletToken` and `returnUrl` are erased. A brand's key is refused while the house has suspended the account.
         *
         *     **Roles:** operator. **Scopes:** play.
         */
        delete: operations["eraseExternalId"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{id}/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Issue a token for an account
         * @description Give this to the bettor's browser, and never an operator key.
         *
         *     **Roles:** operator. **Scopes:** play.
         */
        post: operations["createToken"];
        /**
         * Revoke all of an account's tokens
         * @description **Roles:** operator. **Scopes:** play.
         */
        delete: operations["revokeTokens"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{id}/transfers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Deposit, withdraw or adjust
         * @description **Roles:** operator. **Scopes:** cashier.
         */
        post: operations["createTransfer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/transfers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the deposits, withdrawals and adjustments of all accounts
         * @description **Roles:** operator, auditor. **Scopes:** read.
         */
        get: operations["listTransfers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{id}/ledger": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List every movement of an account's money
         * @description **Roles:** operator, auditor, account. **Scopes:** read.
         */
        get: operations["listLedger"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{id}/ledger/{entryId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read one ledger entry
         * @description **Roles:** operator, auditor, account. **Scopes:** read.
         */
        get: operations["getLedgerEntry"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sessions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List sessions
         * @description A session's token lists only that session.
         *
         *     **Roles:** operator, auditor, account. **Scopes:** read.
         */
        get: operations["listSessions"];
        put?: never;
        /**
         * Start a session
         * @description One call takes a bettor from the casino's lobby to a table, and opens the account if it does not exist.
         *
         *     **Roles:** operator. **Scopes:** play.
         */
        post: operations["createSession"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sessions/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a session and its totals
         * @description **Roles:** operator, auditor, account. **Scopes:** read.
         */
        get: operations["getSession"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sessions/{id}/return": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Find the way back to the casino
         * @description The session's own tokens may call this even after they have expired or ended.
         *
         *     **Roles:** operator, auditor, account. **Scopes:** read.
         */
        get: operations["getSessionReturn"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sessions/{id}/refresh": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Get a new token for a session
         * @description Only the session's own token may call this. A session lasts at most a day.
         *
         *     **Roles:** account.
         */
        post: operations["refreshSession"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sessions/{id}/end": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * End a session
         * @description Its tokens stop working, and its open bets are still paid. An ended session stays as it is.
         *
         *     **Roles:** operator, account. **Scopes:** play.
         */
        post: operations["endSession"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tables": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List tables
         * @description **Roles:** operator, auditor, account. **Scopes:** read or tables.
         */
        get: operations["listTables"];
        put?: never;
        /**
         * Create a table
         * @description **Roles:** operator. **Scopes:** tables.
         */
        post: operations["createTable"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tables/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a table and its rules
         * @description **Roles:** operator, auditor, account. **Scopes:** read or tables.
         */
        get: operations["getTable"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Change a table's name, rules, brands or status
         * @description New rules make a new version, and an open round keeps the version that it started with. A change of `decks`, `reshuffle`, `cutCard` or `burn` finishes live shoes before their next round.
         *
         *     **Roles:** operator. **Scopes:** tables.
         */
        patch: operations["changeTable"];
        trace?: never;
    };
    "/v1/tables/{id}/rules": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List every version of a table's rules
         * @description **Roles:** operator, auditor, account. **Scopes:** read or tables.
         */
        get: operations["listRuleVersions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tables/{id}/rules/{version}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read one version of a table's rules
         * @description **Roles:** operator, auditor, account. **Scopes:** read or tables.
         */
        get: operations["getRuleVersion"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tables/{id}/odds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the exact odds of each bet at a table
         * @description The figures are fractions of 1, counted over every possible deal from a full shoe.
         *
         *     **Roles:** operator, auditor, account. **Scopes:** read or tables.
         */
        get: operations["getOdds"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List keys
         * @description The list includes revoked keys. It omits the keys in the settings.
         *
         *     **Roles:** operator, auditor.
         */
        get: operations["listKeys"];
        put?: never;
        /**
         * Create a key with scopes
         * @description Only a hash of the key is stored, so it cannot be shown again.
         *
         *     **Roles:** operator.
         */
        post: operations["createKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/keys/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a key's scopes, its last use and its live sessions
         * @description **Roles:** operator, auditor.
         */
        get: operations["getKey"];
        put?: never;
        post?: never;
        /**
         * Revoke a key
         * @description The key stops working on every instance within two seconds. So do the tokens and sessions that it created.
         *
         *     **Roles:** operator.
         */
        delete: operations["revokeKey"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/brands": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List brands
         * @description **Roles:** operator, auditor.
         */
        get: operations["listBrands"];
        put?: never;
        /**
         * Add a casino that shares these tables
         * @description **Roles:** operator.
         */
        post: operations["createBrand"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/brands/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a brand
         * @description **Roles:** operator, auditor.
         */
        get: operations["getBrand"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Change a brand's name, wallet, origins or status
         * @description A field that is left out keeps its value. A wallet can be replaced, but not removed. So null gets 400 in `walletUrl`, `walletSecrets` or `origins`, if the brand has a value there.
         *
         *     **Roles:** operator.
         */
        patch: operations["changeBrand"];
        trace?: never;
    };
    "/v1/currencies": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the currencies that were added
         * @description **Roles:** operator, auditor, account. **Scopes:** read or play or cashier or tables or audit or metrics.
         */
        get: operations["listCurrencies"];
        put?: never;
        /**
         * Add a currency that ISO 4217 lacks, or play money
         * @description A currency cannot be changed later.
         *
         *     **Roles:** operator.
         */
        post: operations["createCurrency"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/currencies/{code}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a currency that was added
         * @description **Roles:** operator, auditor, account. **Scopes:** read or play or cashier or tables or audit or metrics.
         */
        get: operations["getCurrency"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/audit/key": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the log's verifier key
         * @description Open to all.
         */
        get: operations["readAuditKey"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/audit/checkpoint": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the newest signed checkpoint
         * @description A C2SP signed note. One that is kept outside the casino exposes a later rewrite of the log.
         *
         *     Open to all.
         */
        get: operations["readCheckpoint"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/audit/archive": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read how much of history is archived
         * @description A request for anything before `archivedBefore` is refused with `archived`.
         *
         *     Open to all.
         */
        get: operations["readAuditArchive"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/audit/proofs/inclusion": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Prove that a record is in the log
         * @description **Roles:** operator, auditor. **Scopes:** audit.
         */
        get: operations["proveInclusion"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/audit/proofs/consistency": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Prove that the log only grew between two sizes
         * @description **Roles:** operator, auditor. **Scopes:** audit.
         */
        get: operations["proveConsistency"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/audit/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export the log, or a period of it
         * @description A file that `baccarat verify` checks offline. The period applies to `loggedAt`. Without `from` it starts at `archivedBefore`, if there is one.
         *
         *     **Roles:** operator, auditor. **Scopes:** audit.
         */
        get: operations["exportLog"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/audit/entries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List records of the log, oldest first
         * @description For the next page, `start` is one more than the last index. The period applies to `loggedAt`.
         *
         *     **Roles:** operator, auditor. **Scopes:** audit.
         */
        get: operations["listLogEntries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rounds/{id}/receipt": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a round's receipt
         * @description A file that `baccarat verify` checks offline. It is ready within two seconds of the end of the round. For a shared round a brand's key must give `accountId`.
         *
         *     **Roles:** operator, auditor, account. **Scopes:** read or audit.
         */
        get: operations["readReceipt"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reports/rtp": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Compare the actual return with the odds
         * @description By table, rule version, bet type and currency, for the bets settled in the period.
         *
         *     **Roles:** operator, auditor. **Scopes:** read.
         */
        get: operations["getRtpReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reports/revenue": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Sum the revenue by day, month, table or brand
         * @description A bet belongs to the gaming day of its `settledAt`, by `timeZone` and `dayStartsAt`.
         *
         *     **Roles:** operator, auditor. **Scopes:** read.
         */
        get: operations["getRevenueReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reports/reconciliation": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Reconcile the balances with what moved
         * @description One line for each currency. Both differences should be 0.
         *
         *     **Roles:** operator, auditor. **Scopes:** read.
         */
        get: operations["getReconciliationReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reports/voids": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List void rounds, and shoes that were finished early
         * @description Oldest first. JSON comes in pages of up to 1000 lines, and CSV whole.
         *
         *     **Roles:** operator, auditor. **Scopes:** read.
         */
        get: operations["getVoidsReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{id}/statement": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Sum an account's ledger for a period
         * @description `closingBalance` is `openingBalance + deposits − withdrawals + adjustments − stakes + payouts + refunds`.
         *
         *     **Roles:** operator, auditor, account. **Scopes:** read.
         */
        get: operations["getStatement"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/health/live": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Whether the process runs
         * @description Open to all.
         */
        get: operations["getLiveness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/health/ready": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Whether this instance can take bets
         * @description Open to all.
         */
        get: operations["getReadiness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/version": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Which build this instance runs
         * @description Open to all.
         */
        get: operations["getVersion"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read this instance's metrics, in Prometheus's format
         * @description **Roles:** operator, auditor. **Scopes:** metrics.
         */
        get: operations["getMetrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        BetTerms: {
            /** @description What the bet pays to 1, for each way of winning. */
            pays: {
                [key: string]: number;
            };
            /** Format: int64 */
            minStake?: number;
            /** Format: int64 */
            maxStake?: number;
            /** @description For `banker` only. */
            commissionPercent?: number;
            /**
             * @description For `banker` only, in place of a commission.
             * @enum {string}
             */
            variant?: "half-on-six" | "push-on-three-card-seven";
        };
        BetLimits: {
            /** Format: int64 */
            minStake?: number;
            /** Format: int64 */
            maxStake?: number;
        };
        CurrencyLimits: {
            /** Format: int64 */
            minStake: number;
            /** Format: int64 */
            maxStake: number;
            /**
             * Format: int64
             * @description The most that one account's bets in a round may stand to win. Null for no limit.
             */
            maxWinPerAccount?: number | null;
            /**
             * Format: int64
             * @description The most that all bets of this currency in a round may stand to win. Null for no limit.
             */
            maxWinPerRound?: number | null;
            bets?: {
                player?: components["schemas"]["BetLimits"];
                banker?: components["schemas"]["BetLimits"];
                tie?: components["schemas"]["BetLimits"];
                "player-dragon-bonus"?: components["schemas"]["BetLimits"];
                "banker-dragon-bonus"?: components["schemas"]["BetLimits"];
                "player-pair"?: components["schemas"]["BetLimits"];
                "banker-pair"?: components["schemas"]["BetLimits"];
                "either-pair"?: components["schemas"]["BetLimits"];
                "perfect-pair"?: components["schemas"]["BetLimits"];
                small?: components["schemas"]["BetLimits"];
                big?: components["schemas"]["BetLimits"];
                "banker-six"?: components["schemas"]["BetLimits"];
                "banker-three-card-seven"?: components["schemas"]["BetLimits"];
                "player-three-card-eight"?: components["schemas"]["BetLimits"];
                "banker-two-card-six"?: components["schemas"]["BetLimits"];
                "banker-three-card-six"?: components["schemas"]["BetLimits"];
                "tie-on-six"?: components["schemas"]["BetLimits"];
                "player-seven"?: components["schemas"]["BetLimits"];
                "perfect-pairs"?: components["schemas"]["BetLimits"];
            };
        };
        Rules: {
            /** @description 8 by default. */
            decks: number;
            /**
             * @description `every-round` by default on solo tables, else `cut-card`.
             * @enum {string}
             */
            reshuffle: "every-round" | "cut-card";
            /**
             * Format: int64
             * @description A round that starts with fewer cards is the last. From 14 to half the cards.
             */
            cutCard: number;
            /** @description Whether a `cut-card` shoe starts with a burn. */
            burn: boolean;
            /**
             * Format: int64
             * @description 100 by default.
             */
            minStake: number;
            /**
             * Format: int64
             * @description The limit on an account's total for one bet type in a round. 1000000 by default.
             */
            maxStake: number;
            /** @description Whether one account may hold `player` and `banker` in one round. */
            oppositeBets: boolean;
            /** @description Whether a side bet needs `player` or `banker` beside it. */
            sideBetNeedsMainBet: boolean;
            /**
             * Format: int64
             * @description The last round of a shoe that takes side bets. The default is 5 times `decks` with `cut-card`, and otherwise null, for no limit. In a change, null restores the default, and 128 keeps side bets open all through the shoe.
             */
            sideBetsUntilRound: number | null;
            /**
             * Format: int64
             * @description Timed tables: how long a round takes bets. 15 by default.
             */
            bettingSeconds: number;
            /**
             * Format: int64
             * @description Timed tables: the time from a deal to the next round. 5 by default.
             */
            pauseSeconds: number;
            /**
             * Format: int64
             * @description Dealer tables: a round left open this long is voided. 3600 by default, and at least that with `beacon`.
             */
            voidAfterSeconds: number;
            /**
             * Format: int64
             * @description Solo tables: the least time between an account's rounds.
             */
            minRoundSeconds: number;
            /**
             * Format: int64
             * @description The most that one account's bets in a round may stand to win. Null for no limit.
             */
            maxWinPerAccount?: number | null;
            /**
             * Format: int64
             * @description The most that all bets of this currency in a round may stand to win. Null for no limit.
             */
            maxWinPerRound?: number | null;
            /** @description Timed tables: whether client seeds come from the drand beacon. False by default. */
            beacon?: boolean;
            bets: {
                player?: components["schemas"]["BetTerms"];
                banker?: components["schemas"]["BetTerms"];
                tie?: components["schemas"]["BetTerms"];
                "player-dragon-bonus"?: components["schemas"]["BetTerms"];
                "banker-dragon-bonus"?: components["schemas"]["BetTerms"];
                "player-pair"?: components["schemas"]["BetTerms"];
                "banker-pair"?: components["schemas"]["BetTerms"];
                "either-pair"?: components["schemas"]["BetTerms"];
                "perfect-pair"?: components["schemas"]["BetTerms"];
                small?: components["schemas"]["BetTerms"];
                big?: components["schemas"]["BetTerms"];
                "banker-six"?: components["schemas"]["BetTerms"];
                "banker-three-card-seven"?: components["schemas"]["BetTerms"];
                "player-three-card-eight"?: components["schemas"]["BetTerms"];
                "banker-two-card-six"?: components["schemas"]["BetTerms"];
                "banker-three-card-six"?: components["schemas"]["BetTerms"];
                "tie-on-six"?: components["schemas"]["BetTerms"];
                "player-seven"?: components["schemas"]["BetTerms"];
                "perfect-pairs"?: components["schemas"]["BetTerms"];
            };
            /** @description The limits of up to 100 currencies other than the table's own, by currency code. */
            currencies?: {
                [key: string]: components["schemas"]["CurrencyLimits"];
            };
        };
        /** @description `{}` offers a bet on its usual terms, and leaves one that is offered as it is. `pays: null` brings back the usual pays, and a bare number there stands for `win`. */
        BetTermsChange: {
            pays?: {
                [key: string]: number;
            } | number | null;
            minStake?: number | null;
            maxStake?: number | null;
            /** @description For `banker` only. */
            commissionPercent?: number | null;
            /** @description For `banker` only, in place of a commission. */
            variant?: ("half-on-six" | "push-on-three-card-seven") | null;
        };
        BetLimitsChange: {
            minStake?: number | null;
            maxStake?: number | null;
        };
        /** @description A currency that is new to the table needs `minStake` and `maxStake`. */
        CurrencyLimitsChange: {
            /** Format: int64 */
            minStake?: number;
            /** Format: int64 */
            maxStake?: number;
            /** @description The most that one account's bets in a round may stand to win. Null for no limit. */
            maxWinPerAccount?: number | null;
            /** @description The most that all bets of this currency in a round may stand to win. Null for no limit. */
            maxWinPerRound?: number | null;
            bets?: {
                player?: components["schemas"]["BetLimitsChange"] | null;
                banker?: components["schemas"]["BetLimitsChange"] | null;
                tie?: components["schemas"]["BetLimitsChange"] | null;
                "player-dragon-bonus"?: components["schemas"]["BetLimitsChange"] | null;
                "banker-dragon-bonus"?: components["schemas"]["BetLimitsChange"] | null;
                "player-pair"?: components["schemas"]["BetLimitsChange"] | null;
                "banker-pair"?: components["schemas"]["BetLimitsChange"] | null;
                "either-pair"?: components["schemas"]["BetLimitsChange"] | null;
                "perfect-pair"?: components["schemas"]["BetLimitsChange"] | null;
                small?: components["schemas"]["BetLimitsChange"] | null;
                big?: components["schemas"]["BetLimitsChange"] | null;
                "banker-six"?: components["schemas"]["BetLimitsChange"] | null;
                "banker-three-card-seven"?: components["schemas"]["BetLimitsChange"] | null;
                "player-three-card-eight"?: components["schemas"]["BetLimitsChange"] | null;
                "banker-two-card-six"?: components["schemas"]["BetLimitsChange"] | null;
                "banker-three-card-six"?: components["schemas"]["BetLimitsChange"] | null;
                "tie-on-six"?: components["schemas"]["BetLimitsChange"] | null;
                "player-seven"?: components["schemas"]["BetLimitsChange"] | null;
                "perfect-pairs"?: components["schemas"]["BetLimitsChange"] | null;
            } | null;
        };
        /** @description The change is applied as a JSON Merge Patch. Null restores a default, or removes a bet or a currency. */
        RulesChange: {
            /** @description 8 by default. */
            decks?: number | null;
            /** @description `every-round` by default on solo tables, else `cut-card`. */
            reshuffle?: ("every-round" | "cut-card") | null;
            /** @description A round that starts with fewer cards is the last. From 14 to half the cards. */
            cutCard?: number | null;
            /** @description Whether a `cut-card` shoe starts with a burn. */
            burn?: boolean | null;
            /** @description 100 by default. */
            minStake?: number | null;
            /** @description The limit on an account's total for one bet type in a round. 1000000 by default. */
            maxStake?: number | null;
            /** @description Whether one account may hold `player` and `banker` in one round. */
            oppositeBets?: boolean | null;
            /** @description Whether a side bet needs `player` or `banker` beside it. */
            sideBetNeedsMainBet?: boolean | null;
            /** @description The last round of a shoe that takes side bets. The default is 5 times `decks` with `cut-card`, and otherwise null, for no limit. In a change, null restores the default, and 128 keeps side bets open all through the shoe. */
            sideBetsUntilRound?: number | null;
            /** @description Timed tables: how long a round takes bets. 15 by default. */
            bettingSeconds?: number | null;
            /** @description Timed tables: the time from a deal to the next round. 5 by default. */
            pauseSeconds?: number | null;
            /** @description Dealer tables: a round left open this long is voided. 3600 by default, and at least that with `beacon`. */
            voidAfterSeconds?: number | null;
            /** @description Solo tables: the least time between an account's rounds. */
            minRoundSeconds?: number | null;
            /** @description The most that one account's bets in a round may stand to win. Null for no limit. */
            maxWinPerAccount?: number | null;
            /** @description The most that all bets of this currency in a round may stand to win. Null for no limit. */
            maxWinPerRound?: number | null;
            /** @description Timed tables: whether client seeds come from the drand beacon. False by default. */
            beacon?: boolean | null;
            bets?: {
                player?: components["schemas"]["BetTermsChange"] | null;
                banker?: components["schemas"]["BetTermsChange"] | null;
                tie?: components["schemas"]["BetTermsChange"] | null;
                "player-dragon-bonus"?: components["schemas"]["BetTermsChange"] | null;
                "banker-dragon-bonus"?: components["schemas"]["BetTermsChange"] | null;
                "player-pair"?: components["schemas"]["BetTermsChange"] | null;
                "banker-pair"?: components["schemas"]["BetTermsChange"] | null;
                "either-pair"?: components["schemas"]["BetTermsChange"] | null;
                "perfect-pair"?: components["schemas"]["BetTermsChange"] | null;
                small?: components["schemas"]["BetTermsChange"] | null;
                big?: components["schemas"]["BetTermsChange"] | null;
                "banker-six"?: components["schemas"]["BetTermsChange"] | null;
                "banker-three-card-seven"?: components["schemas"]["BetTermsChange"] | null;
                "player-three-card-eight"?: components["schemas"]["BetTermsChange"] | null;
                "banker-two-card-six"?: components["schemas"]["BetTermsChange"] | null;
                "banker-three-card-six"?: components["schemas"]["BetTermsChange"] | null;
                "tie-on-six"?: components["schemas"]["BetTermsChange"] | null;
                "player-seven"?: components["schemas"]["BetTermsChange"] | null;
                "perfect-pairs"?: components["schemas"]["BetTermsChange"] | null;
            } | null;
            /** @description The limits of up to 100 currencies other than the table's own, by currency code. */
            currencies?: {
                [key: string]: components["schemas"]["CurrencyLimitsChange"] | null;
            } | null;
        };
        JsonObject: {
            [key: string]: unknown;
        };
        /** @description Later versions may add types and fields. */
        LogRecord: components["schemas"]["CurrencyMadeRecord"] | components["schemas"]["BrandMadeRecord"] | components["schemas"]["BrandChangedRecord"] | components["schemas"]["BrandStatusRecord"] | components["schemas"]["KeyMadeRecord"] | components["schemas"]["KeyRevokedRecord"] | components["schemas"]["ExternalIdErasedRecord"] | components["schemas"]["TokenIssuedRecord"] | components["schemas"]["LinkIssuedRecord"] | components["schemas"]["SessionStartedRecord"] | components["schemas"]["SessionRefreshedRecord"] | components["schemas"]["SessionEndedRecord"] | components["schemas"]["WalletTransactionResolvedRecord"] | components["schemas"]["WalletTransactionReleasedRecord"] | components["schemas"]["ServiceStartedRecord"] | components["schemas"]["MasterKeyRotatedRecord"] | components["schemas"]["HistoryArchivedRecord"] | components["schemas"]["HistoryRestoredRecord"] | components["schemas"]["AccountOpenedRecord"] | components["schemas"]["AccountStatusRecord"] | components["schemas"]["SuspensionUpheldRecord"] | components["schemas"]["TokensRevokedRecord"] | components["schemas"]["TransferRecord"] | components["schemas"]["TableRulesRecord"] | components["schemas"]["TableStatusRecord"] | components["schemas"]["TableBrandsRecord"] | components["schemas"]["ShoeStartedRecord"] | components["schemas"]["ShoeFinishedRecord"] | components["schemas"]["ShoeAbandonedRecord"] | components["schemas"]["RoundOpenedRecord"] | components["schemas"]["BetsPlacedRecord"] | components["schemas"]["BetCancelledRecord"] | components["schemas"]["RoundFinishedRecord"] | components["schemas"]["BetsSettledRecord"] | components["schemas"]["SoloRoundRecord"] | components["schemas"]["RecoveryRecord"] | components["schemas"]["UpgradedRecord"];
        CurrencyMadeRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "currency-made";
            /** Format: int64 */
            version: number;
            at: string;
            code: string;
            /** Format: int64 */
            exponent: number;
            /** @enum {boolean} */
            play: true | false;
            by: string | null;
            salt: string;
            loggedAt: string;
        };
        BrandMadeRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "brand-made";
            /** Format: int64 */
            version: number;
            at: string;
            brandId: string;
            name: string;
            origins: string[];
            walletOrigin: string | null;
            by: string | null;
            salt: string;
            loggedAt: string;
        };
        BrandChangedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "brand-changed";
            /** Format: int64 */
            version: number;
            at: string;
            brandId: string;
            name: string;
            origins: string[];
            walletOrigin: string | null;
            by: string | null;
            /** @enum {boolean} */
            hasNewSecrets: true | false;
            salt: string;
            loggedAt: string;
        };
        BrandStatusRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "brand-status";
            /** Format: int64 */
            version: number;
            at: string;
            brandId: string;
            /** @enum {string} */
            before: "active" | "suspended";
            /** @enum {string} */
            after: "active" | "suspended";
            by: string | null;
            salt: string;
            loggedAt: string;
        };
        KeyMadeRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "key-made";
            /** Format: int64 */
            version: number;
            at: string;
            name: string;
            scopes: ("read" | "play" | "cashier" | "tables" | "audit" | "metrics")[];
            brandId: string | null;
            by: string | null;
            salt: string;
            loggedAt: string;
        };
        KeyRevokedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "key-revoked";
            /** Format: int64 */
            version: number;
            at: string;
            name: string;
            by: string | null;
            salt: string;
            loggedAt: string;
        };
        ExternalIdErasedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "external-id-erased";
            /** Format: int64 */
            version: number;
            at: string;
            accountId: string;
            by: string | null;
            salt: string;
            loggedAt: string;
        };
        TokenIssuedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "token-issued";
            /** Format: int64 */
            version: number;
            at: string;
            accountId: string;
            expiresAt: string;
            by: string | null;
            salt: string;
            loggedAt: string;
        };
        LinkIssuedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "link-issued";
            /** Format: int64 */
            version: number;
            at: string;
            accountId: string;
            linkedRoundId: string;
            expiresAt: string;
            by: string | null;
            salt: string;
            loggedAt: string;
        };
        SessionStartedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "session-started";
            /** Format: int64 */
            version: number;
            at: string;
            sessionId: string;
            accountId: string;
            tableId: string | null;
            /** Format: int64 */
            rulesVersion?: number;
            /** Format: int64 */
            lossLimit: number | null;
            /** Format: int64 */
            realityCheckSeconds: number | null;
            /** Format: int64 */
            ttlSeconds: number;
            by: string | null;
            salt: string;
            loggedAt: string;
        };
        SessionRefreshedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "session-refreshed";
            /** Format: int64 */
            version: number;
            at: string;
            sessionId: string;
            accountId: string;
            expiresAt: string;
            salt: string;
            loggedAt: string;
        };
        SessionEndedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "session-ended";
            /** Format: int64 */
            version: number;
            at: string;
            sessionId: string;
            accountId: string;
            /** @enum {string} */
            cause: "asked" | "expired" | "tokens-revoked" | "key-revoked" | "erased" | "rotation" | "recovery";
            by: string | null;
            salt: string;
            loggedAt: string;
        };
        WalletTransactionResolvedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "wallet-transaction-resolved";
            /** Format: int64 */
            version: number;
            at: string;
            by: string | null;
            reason: string | null;
            transactionId: string;
            accountId: string;
            /** @enum {string} */
            kind: "credit" | "rollback";
            currency: string;
            /** Format: int64 */
            amount: number;
            salt: string;
            loggedAt: string;
        };
        WalletTransactionReleasedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "wallet-transaction-released";
            /** Format: int64 */
            version: number;
            at: string;
            by: string | null;
            reason: string | null;
            transactionId: string;
            accountId: string;
            /** @enum {string} */
            kind: "credit" | "rollback";
            currency: string;
            /** Format: int64 */
            amount: number;
            salt: string;
            loggedAt: string;
        };
        ServiceStartedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "service-started";
            /** Format: int64 */
            version: number;
            at: string;
            serviceVersion: string;
            buildDigest: string;
            operatorKeyNames: string[];
            auditorKeyNames: string[];
            settingsDigest: string;
            salt: string;
            loggedAt: string;
        };
        MasterKeyRotatedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "master-key-rotated";
            /** Format: int64 */
            version: number;
            at: string;
            previousVerifierKey: string;
            verifierKey: string;
            reason: string;
            salt: string;
            loggedAt: string;
        };
        HistoryArchivedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "history-archived";
            /** Format: int64 */
            version: number;
            at: string;
            before: string;
            /** Format: int64 */
            parts: number;
            digest: string;
            salt: string;
            loggedAt: string;
        };
        HistoryRestoredRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "history-restored";
            /** Format: int64 */
            version: number;
            at: string;
            before: string | null;
            /** Format: int64 */
            parts: number;
            digest: string | null;
            salt: string;
            loggedAt: string;
        };
        AccountOpenedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "account-opened";
            /** Format: int64 */
            version: number;
            at: string;
            accountId: string;
            brandId?: string;
            currency: string;
            /** @enum {string} */
            wallet: "internal" | "operator";
            by: string | null;
            salt: string;
            loggedAt: string;
        };
        AccountStatusRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "account-status";
            /** Format: int64 */
            version: number;
            at: string;
            by: string | null;
            reason: string | null;
            /** @enum {string} */
            before: "active" | "suspended";
            /** @enum {string} */
            after: "active" | "suspended";
            accountId: string;
            salt: string;
            loggedAt: string;
        };
        SuspensionUpheldRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "suspension-upheld";
            /** Format: int64 */
            version: number;
            at: string;
            by: string | null;
            reason: string | null;
            accountId: string;
            salt: string;
            loggedAt: string;
        };
        TokensRevokedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "tokens-revoked";
            /** Format: int64 */
            version: number;
            at: string;
            accountId: string;
            /** Format: int64 */
            tokenEpoch: number;
            by: string | null;
            salt: string;
            loggedAt: string;
        };
        TransferRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "transfer";
            /** Format: int64 */
            version: number;
            at: string;
            by: string | null;
            reason: string | null;
            accountId: string;
            currency: string;
            reference: string | null;
            ledger: {
                id: string;
                /** Format: int64 */
                sequence: number;
                /** @enum {string} */
                kind: "deposit" | "withdrawal" | "adjustment" | "stake" | "payout" | "refund";
                /** Format: int64 */
                amount: number;
                /** Format: int64 */
                balanceAfter: number | null;
            }[];
            salt: string;
            loggedAt: string;
        };
        TableRulesRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "table-rules";
            /** Format: int64 */
            version: number;
            at: string;
            by: string | null;
            reason: string | null;
            tableId: string;
            /** @enum {string} */
            game: "mini-baccarat" | "mini-punto-banco";
            /** @enum {string} */
            mode: "solo" | "dealer" | "timed";
            currency: string;
            /** Format: int64 */
            rulesVersion: number;
            rules: components["schemas"]["Rules"];
            salt: string;
            loggedAt: string;
        };
        TableStatusRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "table-status";
            /** Format: int64 */
            version: number;
            at: string;
            by: string | null;
            reason: string | null;
            /** @enum {string} */
            before: "open" | "paused" | "closed";
            /** @enum {string} */
            after: "open" | "paused" | "closed";
            tableId: string;
            salt: string;
            loggedAt: string;
        };
        TableBrandsRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "table-brands";
            /** Format: int64 */
            version: number;
            at: string;
            by: string | null;
            reason: string | null;
            tableId: string;
            before: string[] | null;
            after: string[] | null;
            salt: string;
            loggedAt: string;
        };
        ShoeStartedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "shoe-started";
            /** Format: int64 */
            version: number;
            at: string;
            shoeId: string;
            tableId: string;
            accountId: string | null;
            /** @enum {string} */
            scheme: "shoe-v1";
            decks: number;
            /** @enum {string} */
            reshuffle: "every-round" | "cut-card";
            /** Format: int64 */
            cutCard: number;
            /** @enum {boolean} */
            burn: true | false;
            commitment: string;
            burnCard: string | null;
            salt: string;
            loggedAt: string;
        };
        ShoeFinishedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "shoe-finished";
            /** Format: int64 */
            version: number;
            at: string;
            shoeId: string;
            tableId: string;
            accountId: string | null;
            by: string | null;
            reason: string | null;
            rounds: number;
            seed: string;
            /** @enum {string} */
            cause: "played-out" | "bettor" | "operator" | "rules" | "idle" | "recovery" | "abandoned" | "rotation" | "failover" | "restart";
            salt: string;
            loggedAt: string;
        };
        ShoeAbandonedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "shoe-abandoned";
            /** Format: int64 */
            version: number;
            at: string;
            shoeId: string;
            tableId: string;
            accountId: string | null;
            by: string | null;
            reason: string | null;
            rounds: number;
            roundId: string | null;
            /** Format: int64 */
            betCount: number;
            salt: string;
            loggedAt: string;
        };
        RoundOpenedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "round-opened";
            /** Format: int64 */
            version: number;
            at: string;
            roundId: string;
            tableId: string;
            shoeId: string;
            number: number;
            /** Format: int64 */
            rulesVersion: number;
            closesAt: string | null;
            by: string | null;
            beacon?: {
                chain: {
                    /** @enum {string} */
                    schemeID: "bls-unchained-g1-rfc9380";
                    hash: string;
                };
                /** Format: int64 */
                round: number;
            };
            salt: string;
            loggedAt: string;
        };
        BetsPlacedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "bets-placed";
            /** Format: int64 */
            version: number;
            at: string;
            by?: string;
            currency?: string;
            roundId: string;
            tableId: string;
            accountId: string;
            bets: {
                id: string;
                /** @enum {string} */
                type: "player" | "banker" | "tie" | "player-dragon-bonus" | "banker-dragon-bonus" | "player-pair" | "banker-pair" | "either-pair" | "perfect-pair" | "small" | "big" | "banker-six" | "banker-three-card-seven" | "player-three-card-eight" | "banker-two-card-six" | "banker-three-card-six" | "tie-on-six" | "player-seven" | "perfect-pairs";
                /** Format: int64 */
                amount: number;
            }[];
            ledger: {
                id: string;
                /** Format: int64 */
                sequence: number;
                /** @enum {string} */
                kind: "deposit" | "withdrawal" | "adjustment" | "stake" | "payout" | "refund";
                /** Format: int64 */
                amount: number;
                /** Format: int64 */
                balanceAfter: number | null;
            }[];
            sessionId?: string;
            salt: string;
            loggedAt: string;
        };
        BetCancelledRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "bet-cancelled";
            /** Format: int64 */
            version: number;
            at: string;
            by?: string;
            currency?: string;
            roundId: string;
            tableId: string;
            accountId: string;
            bets: {
                id: string;
                /** @enum {string} */
                type: "player" | "banker" | "tie" | "player-dragon-bonus" | "banker-dragon-bonus" | "player-pair" | "banker-pair" | "either-pair" | "perfect-pair" | "small" | "big" | "banker-six" | "banker-three-card-seven" | "player-three-card-eight" | "banker-two-card-six" | "banker-three-card-six" | "tie-on-six" | "player-seven" | "perfect-pairs";
                /** Format: int64 */
                amount: number;
            }[];
            ledger: {
                id: string;
                /** Format: int64 */
                sequence: number;
                /** @enum {string} */
                kind: "deposit" | "withdrawal" | "adjustment" | "stake" | "payout" | "refund";
                /** Format: int64 */
                amount: number;
                /** Format: int64 */
                balanceAfter: number | null;
            }[];
            salt: string;
            loggedAt: string;
        };
        RoundFinishedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "round-finished";
            /** Format: int64 */
            version: number;
            at: string;
            roundId: string;
            tableId: string;
            shoeId: string;
            number: number;
            /** Format: int64 */
            rulesVersion: number;
            by: string | null;
            reason: string | null;
            key: string;
            cards: string[] | null;
            /** @enum {string|null} */
            winner: "player" | "banker" | "tie" | null;
            /** @enum {string|null} */
            voidCause: "operator" | "timeout" | "recovery" | "abandoned" | "failover" | null;
            /** Format: int64 */
            betCount: number;
            beacon?: {
                chain: string;
                /** Format: int64 */
                round: number;
                signature: string | null;
            };
            salt: string;
            loggedAt: string;
        };
        BetsSettledRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "bets-settled";
            /** Format: int64 */
            version: number;
            at: string;
            by?: string;
            currency?: string;
            roundId: string;
            tableId: string;
            accountId: string;
            bets: {
                id: string;
                /** @enum {string} */
                type: "player" | "banker" | "tie" | "player-dragon-bonus" | "banker-dragon-bonus" | "player-pair" | "banker-pair" | "either-pair" | "perfect-pair" | "small" | "big" | "banker-six" | "banker-three-card-seven" | "player-three-card-eight" | "banker-two-card-six" | "banker-three-card-six" | "tie-on-six" | "player-seven" | "perfect-pairs";
                /** Format: int64 */
                amount: number;
                /** @enum {string} */
                outcome: "win" | "lose" | "push" | "refund";
                /** Format: int64 */
                payout: number;
                /** Format: int64 */
                commission: number;
            }[];
            ledger: {
                id: string;
                /** Format: int64 */
                sequence: number;
                /** @enum {string} */
                kind: "deposit" | "withdrawal" | "adjustment" | "stake" | "payout" | "refund";
                /** Format: int64 */
                amount: number;
                /** Format: int64 */
                balanceAfter: number | null;
            }[];
            salt: string;
            loggedAt: string;
        };
        SoloRoundRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "solo-round";
            /** Format: int64 */
            version: number;
            at: string;
            roundId: string;
            tableId: string;
            shoeId: string;
            number: number;
            /** Format: int64 */
            rulesVersion: number;
            by?: string;
            currency?: string;
            accountId: string;
            bets: {
                id: string;
                /** @enum {string} */
                type: "player" | "banker" | "tie" | "player-dragon-bonus" | "banker-dragon-bonus" | "player-pair" | "banker-pair" | "either-pair" | "perfect-pair" | "small" | "big" | "banker-six" | "banker-three-card-seven" | "player-three-card-eight" | "banker-two-card-six" | "banker-three-card-six" | "tie-on-six" | "player-seven" | "perfect-pairs";
                /** Format: int64 */
                amount: number;
                /** @enum {string} */
                outcome: "win" | "lose" | "push" | "refund";
                /** Format: int64 */
                payout: number;
                /** Format: int64 */
                commission: number;
            }[];
            ledger: {
                id: string;
                /** Format: int64 */
                sequence: number;
                /** @enum {string} */
                kind: "deposit" | "withdrawal" | "adjustment" | "stake" | "payout" | "refund";
                /** Format: int64 */
                amount: number;
                /** Format: int64 */
                balanceAfter: number | null;
            }[];
            key: string;
            clientSeed: string;
            /** @enum {boolean} */
            startedShoe?: true | false;
            sessionId?: string;
            cards: string[];
            /** @enum {string} */
            winner: "player" | "banker" | "tie";
            salt: string;
            loggedAt: string;
        };
        RecoveryRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "recovery";
            /** Format: int64 */
            version: number;
            at: string;
            previousOrigin: string;
            origin: string;
            /** Format: int64 */
            previousSize: number;
            /** @enum {boolean} */
            lossless: true | false;
            /** @enum {string} */
            cause?: "failover";
            reason: string | null;
            salt: string;
            loggedAt: string;
        };
        UpgradedRecord: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "upgraded";
            /** Format: int64 */
            version: number;
            at: string;
            /** Format: int64 */
            format: number;
            salt: string;
            loggedAt: string;
        };
        Me: {
            /**
             * @description `key` is a key that was made through the API, and `account` is a token.
             * @enum {string}
             */
            role: "operator" | "auditor" | "key" | "account";
            /** @description The key's name. Null for a token. */
            name: string | null;
            /** @description An operator key has every scope. An auditor key has `read`, `audit` and `metrics`, but makes no links. Null for a token. */
            scopes: ("read" | "play" | "cashier" | "tables" | "audit" | "metrics")[] | null;
            /** @description The brand of the key or the account. Null for the house. */
            brandId: string | null;
            /** @description The token's account. Null for a key. */
            accountId: string | null;
        };
        BeaconChainMetadata: {
            beaconID: string;
        };
        BeaconChain: {
            public_key: string;
            /**
             * Format: int64
             * @description In seconds.
             */
            period: number;
            /**
             * Format: int64
             * @description When round 1 was due, in Unix seconds.
             */
            genesis_time: number;
            hash: string;
            groupHash: string;
            /** @enum {string} */
            schemeID: "bls-unchained-g1-rfc9380";
            metadata: components["schemas"]["BeaconChainMetadata"];
        };
        Settlement: {
            /** Format: uuid */
            id: string;
            /** Format: uuid */
            betId: string;
            tableId: string;
            /** Format: uuid */
            roundId: string;
            accountId: string;
            /** @enum {string} */
            outcome: "win" | "lose" | "push" | "refund";
            /** @enum {string|null} */
            refundCause: "cancel" | "void" | null;
            /**
             * Format: int64
             * @example 1000
             */
            stake: number;
            /**
             * Format: int64
             * @description All that goes back to the account, the stake included.
             * @example 1950
             */
            payout: number;
            /**
             * Format: int64
             * @description Already taken off the payout.
             * @example 50
             */
            commission: number;
            /** @example EUR */
            currency: string;
            /** Format: date-time */
            settledAt: string;
        };
        Bet: {
            /** Format: uuid */
            id: string;
            tableId: string;
            /** Format: uuid */
            roundId: string;
            accountId: string;
            brandId: string | null;
            /** Format: uuid */
            sessionId: string | null;
            /**
             * Format: uuid
             * @description The `transactionId` of the debit that took the stake from a casino's wallet.
             */
            debitId: string | null;
            /**
             * @example banker
             * @enum {string}
             */
            type: "player" | "banker" | "tie" | "player-dragon-bonus" | "banker-dragon-bonus" | "player-pair" | "banker-pair" | "either-pair" | "perfect-pair" | "small" | "big" | "banker-six" | "banker-three-card-seven" | "player-three-card-eight" | "banker-two-card-six" | "banker-three-card-six" | "tie-on-six" | "player-seven" | "perfect-pairs";
            /**
             * Format: int64
             * @example 1000
             */
            amount: number;
            /** @example EUR */
            currency: string;
            /** @enum {string} */
            status: "open" | "settled" | "refunded";
            /** Format: date-time */
            placedAt: string;
            settlement: components["schemas"]["Settlement"] | null;
        };
        Hand: {
            /**
             * @description Rank, then suit. `T` is ten.
             * @example [
             *       "7H",
             *       "AS"
             *     ]
             */
            cards: string[];
            /** @example 8 */
            total: number;
        };
        RoundResult: {
            player: components["schemas"]["Hand"];
            banker: components["schemas"]["Hand"];
            /** @enum {string} */
            winner: "player" | "banker" | "tie";
            natural: boolean;
        };
        RoundProof: {
            /** @description With `clientSeed` it decides the cards. */
            key: string;
            /** @description The SHA-256 of `key`: the round before's key, or the commitment. */
            previousKey: string;
            clientSeed: string;
        };
        RoundVoid: {
            /** @enum {string} */
            cause: "operator" | "timeout" | "recovery" | "abandoned" | "failover";
            /** @description The name of the operator's key. Bettors can read it. */
            by: string | null;
            /** @description Bettors can read it. */
            reason: string;
        };
        RoundBeacon: {
            /** @description The drand chain's hash. */
            chain: string;
            /**
             * Format: int64
             * @description The first that is due a second or more after `closesAt`.
             */
            round: number;
            /** @description Null until the round is dealt. The SHA-256 of its bytes is the `clientSeed`. */
            signature: string | null;
        };
        Round: {
            /** Format: uuid */
            id: string;
            tableId: string;
            /** Format: uuid */
            shoeId: string;
            /** @description Within its shoe. */
            number: number;
            /** @enum {string} */
            status: "open" | "settled" | "void";
            /** Format: int64 */
            rulesVersion: number;
            lastInShoe: boolean;
            /** Format: date-time */
            openedAt: string;
            /**
             * Format: date-time
             * @description On a timed table: no more bets.
             */
            closesAt: string | null;
            /** Format: date-time */
            finishedAt: string | null;
            result: components["schemas"]["RoundResult"] | null;
            /** @description Null while the round is open, or if its shoe was abandoned. */
            proof: components["schemas"]["RoundProof"] | null;
            void: components["schemas"]["RoundVoid"] | null;
            /** @description On a table with the rule `beacon`. */
            beacon: components["schemas"]["RoundBeacon"] | null;
            /** @description In an account's history, and on a solo round read alone. An archived round in a shoe's list has none. */
            bets?: components["schemas"]["Bet"][];
        };
        Pending: {
            /**
             * Format: int64
             * @description Payouts and refunds that are owed to the account.
             * @example 0
             */
            credits: number;
            /**
             * Format: int64
             * @description Stakes that the wallet may have taken for bets that were not placed, and must then return.
             * @example 0
             */
            rollbacks: number;
        };
        ShoeFinish: {
            /** @enum {string} */
            cause: "played-out" | "bettor" | "operator" | "rules" | "idle" | "recovery" | "abandoned" | "rotation" | "failover" | "restart";
            /** @description The name of the operator's key. Bettors can read it. */
            by: string | null;
            /** @description Bettors can read it. */
            reason: string | null;
        };
        Shoe: {
            /** Format: uuid */
            id: string;
            tableId: string;
            /** @description Null on a shared table. */
            accountId: string | null;
            /** @enum {string} */
            status: "active" | "finished";
            /** @enum {string} */
            scheme: "shoe-v1";
            /** Format: int64 */
            decks: number;
            /** @enum {string} */
            reshuffle: "every-round" | "cut-card";
            /** Format: int64 */
            cutCard: number;
            burn: boolean;
            /** @description Keep it before you bet. Round n's key, hashed n times, gives this. */
            commitment: string;
            burnCard: string | null;
            /** Format: int64 */
            cardsLeft: number;
            /** @description Published when the shoe is finished, unless it was abandoned. */
            seed: string | null;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            finishedAt: string | null;
            finish: components["schemas"]["ShoeFinish"] | null;
        };
        PlayedRound: {
            bets: components["schemas"]["Bet"][];
            /**
             * Format: int64
             * @description With an operator wallet: the wallet's answer to the debit, which comes before any payout.
             */
            balance: number | null;
            round: components["schemas"]["Round"];
            /** @description With a casino's wallet, `balance` plus `pending.credits` is what the bettor will have. */
            pending: components["schemas"]["Pending"];
            /** @description The shoe that `POST /v1/rounds` started because this hand ended the one before. Keep its commitment, and send its `id` as the next `shoeId`. */
            nextShoe: components["schemas"]["Shoe"] | null;
        };
        NewBet: {
            /**
             * @example banker
             * @enum {string}
             */
            type: "player" | "banker" | "tie" | "player-dragon-bonus" | "banker-dragon-bonus" | "player-pair" | "banker-pair" | "either-pair" | "perfect-pair" | "small" | "big" | "banker-six" | "banker-three-card-seven" | "player-three-card-eight" | "banker-two-card-six" | "banker-three-card-six" | "tie-on-six" | "player-seven" | "perfect-pairs" | "punto" | "banco";
            /**
             * Format: int64
             * @description In minor units: 1000 is 10.00 EUR.
             * @example 1000
             */
            amount: number;
        };
        NewHand: {
            /** @description Taken all or not at all. */
            bets: components["schemas"]["NewBet"][];
            /**
             * @description Mixed into the cards. Choose a fresh one for each round, after you have seen the commitment.
             * @example any text of your own
             */
            clientSeed?: string | null;
            /** @description The version of the rules that the bettor was shown. If it is stale, the answer is `rules-changed`. */
            rulesVersion?: number | null;
            /** @example high-limit */
            tableId: string;
            /**
             * @description Only a token may leave it out.
             * @example bettor-1
             */
            accountId?: string | null;
            /**
             * Format: uuid
             * @description The shoe whose commitment the bettor saw. With it no shoe is started before the hand: if that one cannot deal, the answer is `shoe-finished`.
             */
            shoeId?: string | null;
        };
        SoloPlay: {
            /** @description Taken all or not at all. */
            bets: components["schemas"]["NewBet"][];
            /**
             * @description Mixed into the cards. Choose a fresh one for each round, after you have seen the commitment.
             * @example any text of your own
             */
            clientSeed?: string | null;
            /** @description The version of the rules that the bettor was shown. If it is stale, the answer is `rules-changed`. */
            rulesVersion?: number | null;
        };
        VoidRound: {
            /**
             * @description Bettors can read it.
             * @example The video failed
             */
            reason: string;
        };
        CurrencyTotals: {
            /** @example EUR */
            currency: string;
            /**
             * Format: int64
             * @description The accounts with a standing bet.
             */
            bettors: number;
            /**
             * @description By bet type.
             * @example {
             *       "player": 1000,
             *       "banker": 2500
             *     }
             */
            stakes: {
                [key: string]: number;
            };
            /**
             * Format: int64
             * @description The most that the winning bets could gain on one deal, beyond their stakes.
             */
            greatestWin: number;
        };
        RoundTotals: {
            data: components["schemas"]["CurrencyTotals"][];
        };
        Warning: {
            /** @enum {string} */
            code: "commission-twice" | "cannot-win" | "variant-pays-more" | "countable";
            message: string;
        };
        OpenRound: {
            /** Format: uuid */
            id: string;
            /** @description Within its shoe. */
            number: number;
            /**
             * Format: date-time
             * @description On a timed table: no more bets.
             */
            closesAt: string | null;
            /**
             * Format: date-time
             * @description A beacon round cannot be voided from `closesAt` until this time. Null for other rounds.
             */
            voidableAt: string | null;
            /** @description Null without the scope `read`. */
            totals: components["schemas"]["CurrencyTotals"][] | null;
        };
        LastRound: {
            /** Format: uuid */
            id: string;
            /** @description Within its shoe. */
            number: number;
            /** @enum {string} */
            status: "open" | "settled" | "void";
            result: components["schemas"]["RoundResult"] | null;
            void: components["schemas"]["RoundVoid"] | null;
        };
        TableState: {
            /** @example solo */
            id: string;
            name: string;
            /** @enum {string} */
            game: "mini-baccarat" | "mini-punto-banco";
            /**
             * @description `solo`: each account has its own shoe. `dealer`: the operator opens and deals each round. `timed`: the service does so on a clock.
             * @enum {string}
             */
            mode: "solo" | "dealer" | "timed";
            /** @example EUR */
            currency: string;
            /**
             * Format: int64
             * @example 2
             */
            currencyExponent: number;
            /** @enum {string} */
            status: "open" | "paused" | "closed";
            /** @description Rules that are valid, but probably not intended. */
            warnings: components["schemas"]["Warning"][];
            openRound: components["schemas"]["OpenRound"] | null;
            /** @description A shared table's newest finished round. */
            lastRound: components["schemas"]["LastRound"] | null;
            /**
             * Format: date-time
             * @description When a timed table next opens or deals a round, or when a dealer's round times out.
             */
            dueAt: string | null;
            /**
             * @description Why the instance that answers cannot open or deal a beacon round here: it has no relay in its settings, no relay gives it a valid beacon, it follows another chain than the round, or the database's clock is slow.
             * @enum {string|null}
             */
            beaconFault: "no-relay-set" | "relays-down" | "other-chain" | "clock-behind" | null;
            /**
             * Format: date-time
             * @description The database's clock when this was read.
             */
            serverTime: string;
        };
        PlacedBets: {
            bets: components["schemas"]["Bet"][];
            /**
             * Format: int64
             * @description With an operator wallet: the wallet's answer to the debit, which comes before any payout.
             */
            balance: number | null;
        };
        SharedPlay: {
            /**
             * @description Only a token may leave it out.
             * @example bettor-1
             */
            accountId?: string | null;
            /** @description Taken all or not at all. */
            bets: components["schemas"]["NewBet"][];
        };
        WalletTransaction: {
            /**
             * Format: uuid
             * @description The `transactionId` that the wallet sees.
             */
            id: string;
            /** @enum {string} */
            kind: "debit" | "credit" | "rollback";
            /** @enum {string} */
            status: "pending" | "confirmed" | "refused" | "rolled-back" | "resolved";
            /** @description Whether it is pending, and is not sent until the operator releases it. */
            held: boolean;
            accountId: string;
            brandId: string | null;
            /** Format: uuid */
            sessionId: string | null;
            currency: string;
            /** Format: int64 */
            amount: number;
            tableId: string;
            /** Format: uuid */
            roundId: string;
            /** @description The debits that it pays out or undoes. */
            debitIds: string[];
            roundClosed: boolean;
            /** Format: int64 */
            attempts: number;
            lastError: string | null;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            finishedAt: string | null;
        };
        Resolution: {
            /**
             * @description Bettors can read it.
             * @example Paid by hand, ticket 4711
             */
            reason: string;
        };
        RetriedCalls: {
            /**
             * Format: int64
             * @description How many credits and rollbacks were waiting for another attempt.
             */
            retried: number;
        };
        WalletRetry: {
            /**
             * @description Leave it out for the house's wallet. A brand's key always means its own brand.
             * @example null
             */
            brandId?: string | null;
        };
        Release: {
            /**
             * @description Bettors can read it.
             * @example Checked against the wallet's records
             */
            reason: string;
        };
        ReleasedCalls: {
            /**
             * Format: int64
             * @description How many calls were held when the request first came.
             */
            released: number;
        };
        SecretCheck: {
            /**
             * Format: int64
             * @description The secret's place in `walletSecrets`, counted from 1.
             */
            position: number;
            /**
             * @description Only `accepted` shows that the wallet has this secret. With `unverified`, the wallet answered the call, but did not reject a wrong signature.
             * @enum {string}
             */
            result: "accepted" | "rejected" | "unverified" | "unclear";
            /**
             * Format: int64
             * @description Null if the wallet did not answer.
             */
            httpStatus: number | null;
            /** @description Explains the result to a person. */
            detail: string;
        };
        WalletCheck: {
            brandId: string;
            /** @description Null if no account uses the wallet yet. The calls then name a made-up account. */
            accountId: string | null;
            /** @description False if the wallet gave a balance to a call with a wrong signature. Null if its answers do not show whether it verifies signatures. */
            verifiesSignatures: boolean | null;
            secrets: components["schemas"]["SecretCheck"][];
        };
        NewWalletCheck: {
            /**
             * @description The account whose balance is asked for. The default is the brand's newest account that uses the wallet.
             * @example null
             */
            accountId?: string | null;
        };
        Link: {
            /** @description Whoever has it can see the page. Its token is in the fragment. */
            url: string;
            /** Format: date-time */
            expiresAt: string;
        };
        NewLink: {
            /** @default 3600 */
            ttlSeconds?: number | null;
            /**
             * @description An account that has bet in the round.
             * @example bettor-1
             */
            accountId: string;
        };
        LinkedTable: {
            /** @example solo */
            id: string;
            name: string;
            /** @enum {string} */
            game: "mini-baccarat" | "mini-punto-banco";
            /** @example EUR */
            currency: string;
            /**
             * Format: int64
             * @example 2
             */
            currencyExponent: number;
        };
        LinkedShoe: {
            /** Format: uuid */
            id: string;
            /** @description Null on a shared table. */
            accountId: string | null;
            /** @enum {string} */
            scheme: "shoe-v1";
            /** Format: int64 */
            decks: number;
            /** @enum {string} */
            reshuffle: "every-round" | "cut-card";
            /** Format: int64 */
            cutCard: number;
            burn: boolean;
            /** @description Keep it before you bet. Round n's key, hashed n times, gives this. */
            commitment: string;
            /** Format: date-time */
            createdAt: string;
        };
        EarlierDeal: {
            /** @description Within its shoe. */
            number: number;
            /** @enum {string} */
            status: "open" | "settled" | "void";
            result: components["schemas"]["RoundResult"] | null;
            /** @description Null while the round is open, or if its shoe was abandoned. */
            proof: components["schemas"]["RoundProof"] | null;
            /** @description On a table with the rule `beacon`. */
            beacon: components["schemas"]["RoundBeacon"] | null;
        };
        LinkedRound: {
            round: components["schemas"]["Round"];
            /** @description The account's bets in the round. */
            bets: components["schemas"]["Bet"][];
            /** @description The account's currency. */
            currency: string;
            /** Format: int64 */
            currencyExponent: number;
            table: components["schemas"]["LinkedTable"];
            /** @description The rules of the round's `rulesVersion`. */
            rules: components["schemas"]["Rules"];
            shoe: components["schemas"]["LinkedShoe"];
            /** @description The deals that decided which cards were left in the shoe, in order, without their bets. It is empty if the shoe is reshuffled every round. */
            earlierDeals: components["schemas"]["EarlierDeal"][];
        };
        ProblemType: {
            /** Format: int64 */
            status: number;
            title: string;
            /**
             * @description What happened, for a program.
             * @enum {string}
             */
            code: "invalid-request" | "unauthenticated" | "forbidden" | "not-found" | "already-exists" | "betting-closed" | "round-open" | "round-finished" | "bet-finished" | "bet-not-cancellable" | "shoe-finished" | "table-not-open" | "wrong-table-mode" | "wrong-wallet" | "request-in-progress" | "rules-changed" | "account-busy" | "session-ended" | "transaction-finished" | "archived" | "too-large" | "unsupported-media-type" | "insufficient-funds" | "stake-out-of-range" | "bet-not-offered" | "bets-not-allowed-together" | "currency-mismatch" | "account-suspended" | "limit-reached" | "session-expired" | "wallet-refused" | "table-full" | "balance-limit" | "no-house-edge" | "idempotency-key-reused" | "rate-limited" | "round-too-soon" | "internal-error" | "unavailable" | "wallet-unavailable" | "not-logged-yet";
            meaning: string;
        };
        NewShoe: {
            /** @example high-limit */
            tableId: string;
            /**
             * @description Only a token may leave it out.
             * @example bettor-1
             */
            accountId?: string | null;
        };
        FinishShoe: {
            /**
             * @description Bettors can read it.
             * @example Done for today
             */
            reason?: string | null;
        };
        Bead: {
            /** Format: int64 */
            column: number;
            /**
             * Format: int64
             * @description 0 to 5, from the top.
             */
            row: number;
            /** @enum {string} */
            winner: "player" | "banker" | "tie";
        };
        BigRoadCell: {
            /** Format: int64 */
            column: number;
            /**
             * Format: int64
             * @description 0 to 5, from the top.
             */
            row: number;
            /** @enum {string} */
            winner: "player" | "banker" | "tie";
            /** Format: int64 */
            ties: number;
        };
        Mark: {
            /** Format: int64 */
            column: number;
            /**
             * Format: int64
             * @description 0 to 5, from the top.
             */
            row: number;
            /** @enum {string} */
            color: "red" | "blue";
        };
        NextMarks: {
            /** @enum {string|null} */
            bigEyeBoy: "red" | "blue" | null;
            /** @enum {string|null} */
            smallRoad: "red" | "blue" | null;
            /** @enum {string|null} */
            cockroachPig: "red" | "blue" | null;
        };
        NextMarksBySide: {
            player: components["schemas"]["NextMarks"];
            banker: components["schemas"]["NextMarks"];
        };
        WinCounts: {
            /** Format: int64 */
            player: number;
            /** Format: int64 */
            banker: number;
            /** Format: int64 */
            tie: number;
            /** Format: int64 */
            rounds: number;
        };
        Roads: {
            beadPlate: components["schemas"]["Bead"][];
            bigRoad: components["schemas"]["BigRoadCell"][];
            bigEyeBoy: components["schemas"]["Mark"][];
            smallRoad: components["schemas"]["Mark"][];
            cockroachPig: components["schemas"]["Mark"][];
            /** @description The marks that a win of each side would add. */
            next: components["schemas"]["NextMarksBySide"];
            counts: components["schemas"]["WinCounts"];
        };
        Table: {
            /** @example solo */
            id: string;
            name: string;
            /** @enum {string} */
            game: "mini-baccarat" | "mini-punto-banco";
            /**
             * @description `solo`: each account has its own shoe. `dealer`: the operator opens and deals each round. `timed`: the service does so on a clock.
             * @enum {string}
             */
            mode: "solo" | "dealer" | "timed";
            /** @example EUR */
            currency: string;
            /**
             * Format: int64
             * @example 2
             */
            currencyExponent: number;
            /** @enum {string} */
            status: "open" | "paused" | "closed";
            /** @description The brands whose accounts may play here, or null for everybody. A brand's key, a token and a seat are shown only their own brand. */
            brandIds: string[] | null;
            /** Format: int64 */
            rulesVersion: number;
            rules: components["schemas"]["Rules"];
            /** @description Rules that are valid, but probably not intended. */
            warnings: components["schemas"]["Warning"][];
            /**
             * Format: uuid
             * @description A shared table's active shoe.
             */
            currentShoeId: string | null;
            /**
             * Format: uuid
             * @description A shared table's open round.
             */
            currentRoundId: string | null;
            /** Format: date-time */
            createdAt: string;
        };
        Snapshot: {
            /**
             * Format: date-time
             * @description The database's clock, which decides when betting closes.
             */
            serverTime: string;
            table: components["schemas"]["Table"];
            shoe: components["schemas"]["Shoe"] | null;
            /** @description The open round. */
            round: components["schemas"]["Round"] | null;
        };
        SeatAccount: {
            /** @example bettor-1 */
            id: string;
            /** @example EUR */
            currency: string;
            /**
             * Format: int64
             * @description The decimals of the currency: 2 means that 100 is 1.00.
             * @example 2
             */
            currencyExponent: number;
            /** @enum {string} */
            wallet: "internal" | "operator";
            /** @enum {string} */
            status: "active" | "suspended";
        };
        Session: {
            /** Format: uuid */
            id: string;
            accountId: string;
            /** @enum {string} */
            status: "active" | "ended";
            tableId: string | null;
            locale: string | null;
            returnUrl: string | null;
            /** Format: int64 */
            lossLimit: number | null;
            /** Format: int64 */
            realityCheckSeconds: number | null;
            /** Format: int64 */
            stakes: number;
            /**
             * Format: int64
             * @description The payouts and refunds of the session's own bets.
             */
            returns: number;
            /**
             * Format: int64
             * @description `returns` minus `stakes`, so an open bet counts as lost.
             */
            net: number;
            /** Format: date-time */
            startedAt: string;
            /** Format: date-time */
            endedAt: string | null;
        };
        Seat: {
            /**
             * Format: date-time
             * @description When this was sent, by the database's clock, which decides when betting closes.
             */
            serverTime: string;
            table: components["schemas"]["Table"];
            /** @description The rules under which a bet would be taken now, with the limits of the account's currency. Null if they do not admit that currency. */
            rules: components["schemas"]["Rules"] | null;
            /** Format: int64 */
            rulesVersion: number;
            /** @description The live shoe. */
            shoe: components["schemas"]["Shoe"] | null;
            /** @description The winners of the live shoe's settled rounds, in order. `roadsOf` draws the roads from them. */
            winners: ("player" | "banker" | "tie")[];
            /** @description The open round, with the account's `bets`. */
            round: components["schemas"]["Round"] | null;
            /** @description The newest finished round, with the account's `bets` and their settlements. It is null if that round is archived. */
            lastRound: components["schemas"]["Round"] | null;
            /**
             * Format: date-time
             * @description When an open timed table is due to open its next round. Null while a round is open. A time in the past means that the table is waiting, as for a beacon relay.
             */
            nextRoundAt: string | null;
            /** @description The open round's totals in the account's currency. Null until somebody bets in it. */
            totals: components["schemas"]["CurrencyTotals"] | null;
            account: components["schemas"]["SeatAccount"];
            /**
             * Format: int64
             * @description The account's balance, or what its wallet last reported. Null if that has reported none.
             * @example 100000
             */
            balance: number | null;
            pending: components["schemas"]["Pending"];
            /** @description The token's session. */
            session: components["schemas"]["Session"] | null;
        };
        Account: {
            /** @example bettor-1 */
            id: string;
            /** @description Null for an account of the house. */
            brandId: string | null;
            externalId: string | null;
            /** @example EUR */
            currency: string;
            /**
             * Format: int64
             * @description The decimals of the currency: 2 means that 100 is 1.00.
             * @example 2
             */
            currencyExponent: number;
            /** @enum {string} */
            wallet: "internal" | "operator";
            /**
             * Format: int64
             * @description With an operator wallet this is the last balance that the wallet reported, or null if it has reported none.
             * @example 100000
             */
            balance: number | null;
            /**
             * Format: int64
             * @description The sum of the stakes in rounds that are still open.
             */
            openStakes: number;
            /** @enum {string} */
            status: "active" | "suspended";
            /** Format: date-time */
            createdAt: string;
        };
        NewAccount: {
            /**
             * @description Use a pseudonym, because records are permanent. It is optional with `externalId`. A brand's key must leave it out.
             * @example bettor-1
             */
            id?: string | null;
            /** @example EUR */
            currency: string;
            /**
             * @description With `operator` the casino keeps the balance. The default is `operator` at a brand that has a wallet, and otherwise `internal`.
             * @enum {string|null}
             */
            wallet?: "internal" | "operator" | null;
            /** @description The casino's own id, such as `auth0|123`. It is never logged, and can be erased. */
            externalId?: string | null;
            /** @description For a brand's key, the default is its own brand. */
            brandId?: string | null;
        };
        AccountChange: {
            /**
             * @example active
             * @enum {string}
             */
            status: "active" | "suspended";
            /** @example Checks completed */
            reason?: string | null;
        };
        Token: {
            token: string;
            /** Format: date-time */
            expiresAt: string;
        };
        NewToken: {
            /** @default 3600 */
            ttlSeconds?: number | null;
        };
        LedgerEntry: {
            /** Format: uuid */
            id: string;
            accountId: string;
            brandId: string | null;
            /**
             * Format: int64
             * @description Each account's entries are numbered from 1, without gaps.
             */
            sequence: number;
            /** @enum {string} */
            kind: "deposit" | "withdrawal" | "adjustment" | "stake" | "payout" | "refund";
            /**
             * Format: int64
             * @description Negative when money leaves the account.
             */
            amount: number;
            /**
             * Format: int64
             * @description Null with an operator wallet.
             */
            balanceAfter: number | null;
            /** Format: uuid */
            roundId: string | null;
            reference: string | null;
            /** @description Bettors can read it. */
            reason: string | null;
            /** @description The name of the operator's key. Bettors can read it. */
            by: string | null;
            /** Format: date-time */
            createdAt: string;
        };
        Transfer: {
            /**
             * @example deposit
             * @enum {string}
             */
            kind: "deposit" | "withdrawal" | "adjustment";
            /**
             * Format: int64
             * @description Only an adjustment may be negative.
             * @example 10000
             */
            amount?: number | null;
            /**
             * @description Withdraws the whole balance. Leave `amount` out.
             * @example false
             */
            all?: boolean | null;
            /**
             * @description The casino's own reference. Bettors can read it. Without an `Idempotency-Key`, a second transfer of the account with the same reference, kind and amount gets 409.
             * @example cashier-1001
             */
            reference?: string | null;
            /**
             * @description An adjustment needs a reason. Bettors can read it.
             * @example Top-up
             */
            reason?: string | null;
        };
        TransferEntry: {
            /** Format: uuid */
            id: string;
            accountId: string;
            brandId: string | null;
            /**
             * Format: int64
             * @description Each account's entries are numbered from 1, without gaps.
             */
            sequence: number;
            /** @enum {string} */
            kind: "deposit" | "withdrawal" | "adjustment" | "stake" | "payout" | "refund";
            /**
             * Format: int64
             * @description Negative when money leaves the account.
             */
            amount: number;
            /**
             * Format: int64
             * @description Null with an operator wallet.
             */
            balanceAfter: number | null;
            /** Format: uuid */
            roundId: string | null;
            reference: string | null;
            /** @description Bettors can read it. */
            reason: string | null;
            /** @description The name of the operator's key. Bettors can read it. */
            by: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description The account's currency. */
            currency: string;
        };
        StartedSession: {
            /** Format: uuid */
            id: string;
            accountId: string;
            /** @enum {string} */
            status: "active" | "ended";
            tableId: string | null;
            locale: string | null;
            returnUrl: string | null;
            /** Format: int64 */
            lossLimit: number | null;
            /** Format: int64 */
            realityCheckSeconds: number | null;
            /** Format: int64 */
            stakes: number;
            /**
             * Format: int64
             * @description The payouts and refunds of the session's own bets.
             */
            returns: number;
            /**
             * Format: int64
             * @description `returns` minus `stakes`, so an open bet counts as lost.
             */
            net: number;
            /** Format: date-time */
            startedAt: string;
            /** Format: date-time */
            endedAt: string | null;
            token: string;
            /**
             * Format: date-time
             * @description When the token expires. The session ends then, unless it is refreshed.
             */
            expiresAt: string;
            /** @description The table page, with the token in its fragment. Send the bettor's browser there. */
            launchUrl: string;
        };
        NewSession: {
            /**
             * @description Leave it out to find or open the account by `externalId` and `currency`.
             * @example bettor-1
             */
            accountId?: string | null;
            /** @description The casino's own id, such as `auth0|123`. It is never logged, and can be erased. */
            externalId?: string | null;
            currency?: string | null;
            /**
             * @description By default an existing account keeps its wallet. A new one gets `operator` at a brand that has a wallet, and otherwise `internal`.
             * @enum {string|null}
             */
            wallet?: "internal" | "operator" | null;
            /**
             * Format: int64
             * @description Only for play money. It opens an `internal` account with this deposit, and needs no `externalId`. An account that the `externalId` has already keeps its balance.
             */
            startingBalance?: number | null;
            /** @description For a brand's key, the default is its own brand. */
            brandId?: string | null;
            /** @description The casino's own token. It is kept encrypted, and goes only to the wallet. */
            walletToken?: string | null;
            /** @description The table that the page opens at. It must not be closed, and must admit the account's brand and currency. */
            tableId?: string | null;
            /** @description A language tag, such as `pt-BR`. */
            locale?: string | null;
            /** @description The casino's lobby, which the table page links back to. */
            returnUrl?: string | null;
            /**
             * @description How long each token lasts.
             * @default 3600
             */
            ttlSeconds?: number | null;
            /**
             * Format: int64
             * @description A bet is refused if the session could then lose more than this amount.
             */
            lossLimit?: number | null;
            /** @description How often the page shows the time played and `net`. */
            realityCheckSeconds?: number | null;
        };
        SessionReturn: {
            /** @enum {string} */
            status: "active" | "ended";
            returnUrl: string | null;
        };
        NewTable: {
            /** @example high-limit */
            id: string;
            /**
             * @example mini-baccarat
             * @enum {string}
             */
            game: "mini-baccarat" | "mini-punto-banco";
            /**
             * @description `solo`: each account has its own shoe. `dealer`: the operator opens and deals each round. `timed`: the service does so on a clock.
             * @example solo
             * @enum {string}
             */
            mode: "solo" | "dealer" | "timed";
            /** @example EUR */
            currency: string;
            /**
             * @description The default is the id.
             * @example High limit
             */
            name?: string | null;
            /**
             * @example {
             *       "minStake": 1000,
             *       "bets": {
             *         "player-pair": {}
             *       }
             *     }
             */
            rules?: components["schemas"]["RulesChange"] | null;
            /**
             * @description The brands whose accounts may play here. For any other brand or account the table does not exist. By default it is open to all.
             * @example null
             */
            brandIds?: string[] | null;
        };
        TableChange: {
            /** @example Mini-Baccarat */
            name?: string | null;
            /**
             * @example {
             *       "maxStake": 500000
             *     }
             */
            rules?: components["schemas"]["RulesChange"] | null;
            /**
             * @description A closed table cannot be opened again.
             * @example open
             * @enum {string|null}
             */
            status?: "open" | "paused" | "closed" | null;
            /**
             * @description The brands whose accounts may play here. For any other brand or account the table does not exist. Null opens it to all.
             * @example null
             */
            brandIds?: string[] | null;
            /**
             * @description Bettors can read it.
             * @example New limits
             */
            reason?: string | null;
        };
        RuleVersion: {
            /** Format: int64 */
            version: number;
            rules: components["schemas"]["Rules"];
            /** @description The name of the operator's key. Bettors can read it. */
            by: string | null;
            /** @description Bettors can read it. */
            reason: string | null;
            /** Format: date-time */
            createdAt: string;
        };
        OutcomeOdds: {
            /** @example win */
            name: string;
            probability: number;
            /** @description The gain on one unit, after commission: 0 for a push, -1 for a loss. */
            pays: number;
        };
        BetOdds: {
            /** @enum {string} */
            type: "player" | "banker" | "tie" | "player-dragon-bonus" | "banker-dragon-bonus" | "player-pair" | "banker-pair" | "either-pair" | "perfect-pair" | "small" | "big" | "banker-six" | "banker-three-card-seven" | "player-three-card-eight" | "banker-two-card-six" | "banker-three-card-six" | "tie-on-six" | "player-seven" | "perfect-pairs";
            houseEdge: number;
            /** @description Return to player. */
            rtp: number;
            standardDeviation: number;
            outcomes: components["schemas"]["OutcomeOdds"][];
        };
        Odds: {
            bets: components["schemas"]["BetOdds"][];
        };
        MadeKey: {
            /** @example dealer-console */
            name: string;
            scopes: ("read" | "play" | "cashier" | "tables" | "audit" | "metrics")[];
            /** @description Null for a key of the house. */
            brandId: string | null;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            revokedAt: string | null;
            /** @description The key is shown only once. A repeated request gets null. */
            key: string | null;
        };
        NewKey: {
            /**
             * @description Records refer to a key by its name, so a name cannot be reused.
             * @example dealer-console
             */
            name: string;
            /**
             * @example [
             *       "tables"
             *     ]
             */
            scopes: ("read" | "play" | "cashier" | "tables" | "audit" | "metrics")[];
            /**
             * @description A brand's key may have only the scopes `read`, `play` and `cashier`.
             * @example null
             */
            brandId?: string | null;
        };
        Key: {
            /** @example dealer-console */
            name: string;
            scopes: ("read" | "play" | "cashier" | "tables" | "audit" | "metrics")[];
            /** @description Null for a key of the house. */
            brandId: string | null;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            revokedAt: string | null;
            /**
             * Format: date-time
             * @description When a request last came with this key. It can be ten seconds behind.
             */
            lastUsedAt: string | null;
            /**
             * Format: date-time
             * @description When a request last came with a token that ends with this key, with or without a session.
             */
            tokenLastUsedAt: string | null;
            /**
             * Format: int64
             * @description How many sessions would end if this key were revoked now.
             */
            liveSessions: number;
        };
        Brand: {
            /** @example north */
            id: string;
            name: string;
            /**
             * @description While a brand is suspended, its launches and bets get 422 `account-suspended`. Its open bets are paid, and its keys can still read.
             * @enum {string}
             */
            status: "active" | "suspended";
            /** @description It may hold a secret, so it is shown without user and password, and an auditor gets only its origin. */
            walletUrl: string | null;
            origins: string[];
            /** Format: date-time */
            createdAt: string;
        };
        NewBrand: {
            /** @example North Casino */
            name?: string | null;
            /**
             * @description The URL of the brand's wallet. It needs `walletSecrets`.
             * @example null
             */
            walletUrl?: string | null;
            /**
             * @description Give two secrets while you replace one. No response shows them.
             * @example null
             */
            walletSecrets?: string[] | null;
            /**
             * @description These origins may call the API from a browser, and frame the table page.
             * @example [
             *       "https://north.example"
             *     ]
             */
            origins?: string[] | null;
            /** @example north */
            id: string;
        };
        BrandChange: {
            /** @example North Casino */
            name?: string | null;
            /**
             * @description The URL of the brand's wallet. It needs `walletSecrets`.
             * @example null
             */
            walletUrl?: string | null;
            /**
             * @description Give two secrets while you replace one. No response shows them.
             * @example null
             */
            walletSecrets?: string[] | null;
            /**
             * @description These origins may call the API from a browser, and frame the table page.
             * @example [
             *       "https://north.example"
             *     ]
             */
            origins?: string[] | null;
            /**
             * @description While a brand is suspended, its launches and bets get 422 `account-suspended`. Its open bets are paid, and its keys can still read.
             * @example active
             * @enum {string|null}
             */
            status?: "active" | "suspended" | null;
        };
        Currency: {
            /** @example BTC */
            code: string;
            /**
             * Format: int64
             * @description The number of decimals: 8 means that 100000000 is 1.00000000.
             * @example 8
             */
            exponent: number;
            /** @description Play money. Reports leave it out unless `currency` names it. */
            play: boolean;
            /** Format: date-time */
            createdAt: string;
        };
        NewCurrency: {
            /**
             * @description A code that ISO 4217 does not use.
             * @example BTC
             */
            code: string;
            /**
             * @description The number of decimals: 8 means that 100000000 is 1.00000000.
             * @example 8
             */
            exponent: number;
            /**
             * @description Play money. Reports leave it out unless `currency` names it.
             * @default false
             */
            play?: boolean | null;
        };
        AuditKey: {
            /** @description The name of this log. */
            origin: string;
            /** @description For `baccarat verify --key`. Keep your own copy. */
            verifierKey: string;
        };
        AuditArchive: {
            /**
             * Format: date-time
             * @description History before this time is in the archive. It is null if nothing is archived.
             */
            archivedBefore: string | null;
        };
        MerkleProof: {
            /** @description In base64, in the order of RFC 6962. */
            hashes: string[];
        };
        LogEntry: {
            /** Format: int64 */
            index: number;
            /** @description See docs/log-format.md. */
            record: components["schemas"]["JsonObject"] & components["schemas"]["LogRecord"];
        };
        LogEntries: {
            /**
             * Format: date-time
             * @description History before this time is in the archive. It is null if nothing is archived.
             */
            archivedBefore: string | null;
            data: components["schemas"]["LogEntry"][];
        };
        RtpLine: {
            tableId: string;
            /** Format: int64 */
            rulesVersion: number;
            /** @enum {string} */
            type: "player" | "banker" | "tie" | "player-dragon-bonus" | "banker-dragon-bonus" | "player-pair" | "banker-pair" | "either-pair" | "perfect-pair" | "small" | "big" | "banker-six" | "banker-three-card-seven" | "player-three-card-eight" | "banker-two-card-six" | "banker-three-card-six" | "tie-on-six" | "player-seven" | "perfect-pairs";
            currency: string;
            /**
             * Format: int64
             * @description The rounds with a bet of this type.
             */
            rounds: number;
            /** Format: int64 */
            bets: number;
            /** @description The stakes, without refunded bets. */
            turnover: string;
            /** @description All that went back to accounts, stakes included. */
            payouts: string;
            /** @description Payouts divided by turnover. */
            actualRtp: number;
            /** @description The return that follows from the rules' exact odds. */
            theoreticalRtp: number;
            /** @description The theoretical return, less what these stakes lose when winnings are rounded down. */
            expectedRtp: number;
            /** @description The lower end of the 99% band around `expectedRtp`. */
            bandLow: number;
            bandHigh: number;
            /** @description The return is outside the band or, in too small a sample, impossible or wildly off. */
            flagged: boolean;
            /** @description If this is true, the band is only a rough guide. */
            sampleTooSmall: boolean;
        };
        RtpReport: {
            data: components["schemas"]["RtpLine"][];
        };
        RevenueLine: {
            /**
             * Format: date
             * @description The gaming day on which the bets were settled. Null unless `groupBy` has `day`.
             */
            day: string | null;
            /** @description Null unless `groupBy` has `table`. */
            tableId: string | null;
            currency: string;
            /** Format: int64 */
            bets: number;
            /** @description The stakes, including those of refunded bets. */
            stakes: string;
            /** @description The payouts of wins and pushes, including their stakes. */
            payouts: string;
            /** @description The refunds of cancelled bets and void rounds. */
            refunds: string;
            /** @description The commission, which is already deducted from the payouts. */
            commission: string;
            /** @description Stakes less payouts and refunds. */
            grossGamingRevenue: string;
            /**
             * @description The month of the gaming days. Null unless `groupBy` has `month`.
             * @example 2026-03
             */
            month: string | null;
            /** @description Null for the house's own accounts, and unless `groupBy` has `brand`. */
            brandId: string | null;
        };
        RevenueReport: {
            data: components["schemas"]["RevenueLine"][];
        };
        ReconciliationLine: {
            currency: string;
            /** @description This and the fields up to `difference` cover internal accounts. */
            openingBalance: string;
            deposits: string;
            /** @description This total is never negative. */
            withdrawals: string;
            /** @description This total can be negative. */
            adjustments: string;
            /** @description The stakes of all bets placed in the period, finished or not. */
            stakes: string;
            payouts: string;
            refunds: string;
            /** @description The stakes of bets that were open at the period's end. They are not in the closing balance. */
            openStakes: string;
            closingBalance: string;
            /** @description The closing balance, less the opening balance and the movements. It should be 0. */
            difference: string;
            /** @description This and the remaining fields cover accounts in the casino's wallet. */
            walletStakes: string;
            walletPayouts: string;
            walletRefunds: string;
            walletOpenStakes: string;
            /** @description The debits whose bets were placed. */
            walletDebits: string;
            /** @description The credits that fell due, delivered or not. */
            walletCredits: string;
            /** @description Credits less debits, against payouts and refunds less stakes. It should be 0. */
            walletDifference: string;
            /** @description Credits and rollbacks that the wallet had not confirmed at the period's end. */
            owedToWallet: string;
            /** @description Credits and rollbacks that were settled by hand in the period. */
            walletResolved: string;
        };
        ReconciliationReport: {
            /**
             * Format: date-time
             * @description Present if no `from` was given and earlier history is archived. The period then starts at this time.
             */
            archivedBefore?: string;
            data: components["schemas"]["ReconciliationLine"][];
        };
        VoidLine: {
            /** @enum {string} */
            kind: "void-round" | "early-finish";
            /**
             * Format: date-time
             * @description When the round was voided or the shoe finished.
             */
            at: string;
            tableId: string;
            /** Format: uuid */
            shoeId: string;
            /**
             * Format: uuid
             * @description Null for an early finish.
             */
            roundId: string | null;
            /** @description A solo shoe's owner. */
            accountId: string | null;
            /** @enum {string} */
            cause: "operator" | "timeout" | "recovery" | "abandoned" | "failover" | "bettor" | "rules" | "idle" | "rotation" | "restart";
            /** @description The name of the operator's key. */
            by: string | null;
            reason: string | null;
            /** @description A void round has a further line for each other currency that it refunded. */
            currency: string;
            /**
             * Format: int64
             * @description The bets that the void refunded.
             */
            bets: number;
            refunds: string;
            /** @description The beacon of a void beacon round. It is not in the CSV. */
            beacon?: components["schemas"]["RoundBeacon"];
            /** @description The result that a void beacon round would have had. It is null if the service does not have that beacon's signature, which any relay serves, or if the shoe was abandoned. */
            wouldHaveCome?: components["schemas"]["RoundResult"] | null;
        };
        Statement: {
            /**
             * Format: date-time
             * @description Present if no `from` was given and earlier history is archived. The period then starts at this time.
             */
            archivedBefore?: string;
            currency: string;
            /** @description Null with an operator wallet. */
            openingBalance: string | null;
            deposits: string;
            withdrawals: string;
            /** @description This total is negative if the adjustments lowered the balance. */
            adjustments: string;
            /** @description The stakes of all bets placed in the period, including open and refunded ones. */
            stakes: string;
            /** @description The payouts of wins and pushes, including their stakes. */
            payouts: string;
            /** @description The refunds of cancelled bets and void rounds. */
            refunds: string;
            /** @description Null with an operator wallet. */
            closingBalance: string | null;
        };
        Health: {
            /** @enum {string} */
            status: "ok";
        };
        Version: {
            /** @example 0.3.0 */
            version: string;
            /** @description A SHA-256 over the program's files. */
            buildDigest: string;
        };
        FieldError: {
            /** @example bets[0].amount */
            field: string;
            /** @example must be a whole number */
            message: string;
        };
        Problem: {
            /** @description `/problems/CODE`, which says what the code means. */
            type?: string;
            /** Format: int64 */
            status: number;
            title: string;
            /** @description What happened and what to do, for a person. */
            detail: string;
            /**
             * @description What happened, for a program.
             * @enum {string}
             */
            code: "invalid-request" | "unauthenticated" | "forbidden" | "not-found" | "already-exists" | "betting-closed" | "round-open" | "round-finished" | "bet-finished" | "bet-not-cancellable" | "shoe-finished" | "table-not-open" | "wrong-table-mode" | "wrong-wallet" | "request-in-progress" | "rules-changed" | "account-busy" | "session-ended" | "transaction-finished" | "archived" | "too-large" | "unsupported-media-type" | "insufficient-funds" | "stake-out-of-range" | "bet-not-offered" | "bets-not-allowed-together" | "currency-mismatch" | "account-suspended" | "limit-reached" | "session-expired" | "wallet-refused" | "table-full" | "balance-limit" | "no-house-edge" | "idempotency-key-reused" | "rate-limited" | "round-too-soon" | "internal-error" | "unavailable" | "wallet-unavailable" | "not-logged-yet";
            /** @description Present with `invalid-request`. */
            errors?: components["schemas"]["FieldError"][];
            /** @description The message with which the casino's wallet refused. Show it to the bettor. */
            walletMessage?: string;
            /**
             * Format: date-time
             * @description Present with `archived`. History before this time is in the archive.
             */
            archivedBefore?: string;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    getMe: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Me"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getBeaconChain: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BeaconChain"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listRounds: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                limit?: number;
                /** @description Newest or oldest first. */
                order?: "desc" | "asc";
                /** @description The `nextCursor` of the page before, with the same filters. */
                cursor?: string;
                /** @description `csv` streams every page as one file. */
                format?: "json" | "csv";
                tableId?: string;
                /** @description A token may name only its own account. */
                accountId?: string;
                /** @description Returns only what that brand's keys can see. */
                brandId?: string;
                shoeId?: string;
                status?: "open" | "settled" | "void";
                winner?: "player" | "banker" | "tie";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Round"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                        /**
                         * Format: date-time
                         * @description History before this time is in the archive, and a list with no `from` starts here. It is null if nothing is archived.
                         */
                        archivedBefore: string | null;
                    };
                    "text/csv": string;
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    playHand: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "bets": [
                 *         {
                 *           "type": "banker",
                 *           "amount": 1000
                 *         }
                 *       ],
                 *       "clientSeed": "any text of your own",
                 *       "tableId": "high-limit",
                 *       "accountId": "bettor-1"
                 *     }
                 */
                "application/json": components["schemas"]["NewHand"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlayedRound"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `wrong-table-mode`: Not at this kind of table.
             *     - `table-not-open`: The table is not open.
             *     - `session-ended`: The session has ended.
             *     - `shoe-finished`: The shoe is finished.
             *     - `rules-changed`: The table's rules have changed.
             *     - `request-in-progress`: The first request is still in progress.
             */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `account-suspended`: The account is suspended.
             *     - `currency-mismatch`: The currencies differ.
             *     - `bet-not-offered`: The bet is not offered.
             *     - `stake-out-of-range`: The stake is outside the table's limits.
             *     - `bets-not-allowed-together`: The table does not take this mix of bets.
             *     - `insufficient-funds`: Not enough money.
             *     - `limit-reached`: A limit is reached.
             *     - `table-full`: The round takes no more.
             *     - `session-expired`: The casino's own session has expired.
             *     - `wallet-refused`: The casino's wallet refused the stake.
             *     - `balance-limit`: The balance could grow too large.
             *     - `idempotency-key-reused`: The idempotency key was used for another request.
             */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `round-too-soon`: Too soon after the last round.
             *     - `rate-limited`: Too many requests.
             */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `wallet-unavailable`: The casino's wallet is unavailable.
             *     - `unavailable`: The service is unavailable.
             */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    playRound: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description An id from an earlier response. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "bets": [
                 *         {
                 *           "type": "banker",
                 *           "amount": 1000
                 *         }
                 *       ],
                 *       "clientSeed": "any text of your own"
                 *     }
                 */
                "application/json": components["schemas"]["SoloPlay"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlayedRound"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `wrong-table-mode`: Not at this kind of table.
             *     - `table-not-open`: The table is not open.
             *     - `session-ended`: The session has ended.
             *     - `shoe-finished`: The shoe is finished.
             *     - `rules-changed`: The table's rules have changed.
             *     - `request-in-progress`: The first request is still in progress.
             */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `account-suspended`: The account is suspended.
             *     - `currency-mismatch`: The currencies differ.
             *     - `bet-not-offered`: The bet is not offered.
             *     - `stake-out-of-range`: The stake is outside the table's limits.
             *     - `bets-not-allowed-together`: The table does not take this mix of bets.
             *     - `insufficient-funds`: Not enough money.
             *     - `limit-reached`: A limit is reached.
             *     - `table-full`: The round takes no more.
             *     - `session-expired`: The casino's own session has expired.
             *     - `wallet-refused`: The casino's wallet refused the stake.
             *     - `balance-limit`: The balance could grow too large.
             *     - `idempotency-key-reused`: The idempotency key was used for another request.
             */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `round-too-soon`: Too soon after the last round.
             *     - `rate-limited`: Too many requests.
             */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `wallet-unavailable`: The casino's wallet is unavailable.
             *     - `unavailable`: The service is unavailable.
             */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    openRound: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Created */
            201: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Round"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `wrong-table-mode`: Not at this kind of table.
             *     - `table-not-open`: The table is not open.
             *     - `round-open`: A round is open.
             *     - `request-in-progress`: The first request is still in progress.
             */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `idempotency-key-reused`: The idempotency key was used for another request. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    dealRound: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description An id from an earlier response. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Round"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `wrong-table-mode`: Not at this kind of table.
             *     - `round-finished`: The round is finished.
             *     - `request-in-progress`: The first request is still in progress.
             */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `idempotency-key-reused`: The idempotency key was used for another request. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    voidRound: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description An id from an earlier response. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "reason": "The video failed"
                 *     }
                 */
                "application/json": components["schemas"]["VoidRound"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Round"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `round-finished`: The round is finished.
             *     - `betting-closed`: No more bets.
             *     - `request-in-progress`: The first request is still in progress.
             */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `idempotency-key-reused`: The idempotency key was used for another request. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getRound: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description An id from an earlier response. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Round"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getRoundTotals: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description An id from an earlier response. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RoundTotals"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `wrong-table-mode`: Not at this kind of table. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listTableStates: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                limit?: number;
                /** @description Newest or oldest first. */
                order?: "desc" | "asc";
                /** @description The `nextCursor` of the page before, with the same filters. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["TableState"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    placeBets: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description An id from an earlier response. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "accountId": "bettor-1",
                 *       "bets": [
                 *         {
                 *           "type": "banker",
                 *           "amount": 1000
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["SharedPlay"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlacedBets"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `wrong-table-mode`: Not at this kind of table.
             *     - `table-not-open`: The table is not open.
             *     - `session-ended`: The session has ended.
             *     - `betting-closed`: No more bets.
             *     - `request-in-progress`: The first request is still in progress.
             */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `account-suspended`: The account is suspended.
             *     - `currency-mismatch`: The currencies differ.
             *     - `bet-not-offered`: The bet is not offered.
             *     - `stake-out-of-range`: The stake is outside the table's limits.
             *     - `bets-not-allowed-together`: The table does not take this mix of bets.
             *     - `insufficient-funds`: Not enough money.
             *     - `limit-reached`: A limit is reached.
             *     - `table-full`: The round takes no more.
             *     - `session-expired`: The casino's own session has expired.
             *     - `wallet-refused`: The casino's wallet refused the stake.
             *     - `balance-limit`: The balance could grow too large.
             *     - `idempotency-key-reused`: The idempotency key was used for another request.
             */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `wallet-unavailable`: The casino's wallet is unavailable.
             *     - `unavailable`: The service is unavailable.
             */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    cancelBet: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description An id from an earlier response. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Bet"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `bet-finished`: The bet is finished.
             *     - `bet-not-cancellable`: The bet cannot be cancelled.
             *     - `betting-closed`: No more bets.
             *     - `request-in-progress`: The first request is still in progress.
             */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `bets-not-allowed-together`: The table does not take this mix of bets.
             *     - `idempotency-key-reused`: The idempotency key was used for another request.
             */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listBets: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                limit?: number;
                /** @description Newest or oldest first. */
                order?: "desc" | "asc";
                /** @description The `nextCursor` of the page before, with the same filters. */
                cursor?: string;
                /** @description `csv` streams every page as one file. */
                format?: "json" | "csv";
                tableId?: string;
                /** @description A token may name only its own account. */
                accountId?: string;
                /** @description Returns only what that brand's keys can see. */
                brandId?: string;
                shoeId?: string;
                roundId?: string;
                type?: "player" | "banker" | "tie" | "player-dragon-bonus" | "banker-dragon-bonus" | "player-pair" | "banker-pair" | "either-pair" | "perfect-pair" | "small" | "big" | "banker-six" | "banker-three-card-seven" | "player-three-card-eight" | "banker-two-card-six" | "banker-three-card-six" | "tie-on-six" | "player-seven" | "perfect-pairs" | "punto" | "banco";
                /** @description Of the round. */
                winner?: "player" | "banker" | "tie";
                status?: "open" | "settled" | "refunded";
                /** @description The casino's own id of a bettor. It covers all of that bettor's accounts. */
                externalId?: string;
                sessionId?: string;
                /** @description Finds the bets that this debit staked, or that this credit pays. A rollback has none. */
                walletTransactionId?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Bet"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                        /**
                         * Format: date-time
                         * @description History before this time is in the archive, and a list with no `from` starts here. It is null if nothing is archived.
                         */
                        archivedBefore: string | null;
                    };
                    "text/csv": string;
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getBet: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description An id from an earlier response. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Bet"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listWalletTransactions: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                limit?: number;
                /** @description Newest or oldest first. */
                order?: "desc" | "asc";
                /** @description The `nextCursor` of the page before, with the same filters. */
                cursor?: string;
                /** @description `csv` streams every page as one file. */
                format?: "json" | "csv";
                tableId?: string;
                /** @description A token may name only its own account. */
                accountId?: string;
                /** @description Returns only what that brand's keys can see. */
                brandId?: string;
                /** @description The casino's own id of a bettor. It covers all of that bettor's accounts. */
                externalId?: string;
                roundId?: string;
                kind?: "debit" | "credit" | "rollback";
                status?: "pending" | "confirmed" | "refused" | "rolled-back" | "resolved";
                /** @description Whether the call is held after `baccarat recover`. */
                held?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["WalletTransaction"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                        /**
                         * Format: date-time
                         * @description History before this time is in the archive, and a list with no `from` starts here. It is null if nothing is archived.
                         */
                        archivedBefore: string | null;
                    };
                    "text/csv": string;
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getWalletTransaction: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description An id from an earlier response. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WalletTransaction"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    resolveWalletTransaction: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description An id from an earlier response. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "reason": "Paid by hand, ticket 4711"
                 *     }
                 */
                "application/json": components["schemas"]["Resolution"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WalletTransaction"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `transaction-finished`: The wallet transaction is not pending.
             *     - `request-in-progress`: The first request is still in progress.
             */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `idempotency-key-reused`: The idempotency key was used for another request. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `wallet-unavailable`: The casino's wallet is unavailable.
             *     - `unavailable`: The service is unavailable.
             */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    retryWalletTransactions: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                /** @example {} */
                "application/json": components["schemas"]["WalletRetry"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RetriedCalls"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `request-in-progress`: The first request is still in progress. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `idempotency-key-reused`: The idempotency key was used for another request. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    releaseWalletTransaction: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description An id from an earlier response. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "reason": "Checked against the wallet's records"
                 *     }
                 */
                "application/json": components["schemas"]["Release"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WalletTransaction"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `request-in-progress`: The first request is still in progress. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `idempotency-key-reused`: The idempotency key was used for another request. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    releaseWalletTransactions: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "reason": "Checked against the wallet's records"
                 *     }
                 */
                "application/json": components["schemas"]["Release"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReleasedCalls"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `request-in-progress`: The first request is still in progress. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `idempotency-key-reused`: The idempotency key was used for another request. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    checkBrandWallet: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /** @example {} */
                "application/json": components["schemas"]["NewWalletCheck"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WalletCheck"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `wrong-wallet`: Not with this kind of wallet.
             *     - `request-in-progress`: The first request is still in progress.
             */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `idempotency-key-reused`: The idempotency key was used for another request. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `wallet-unavailable`: The casino's wallet is unavailable.
             *     - `unavailable`: The service is unavailable.
             */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    createLink: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description An id from an earlier response. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "accountId": "bettor-1"
                 *     }
                 */
                "application/json": components["schemas"]["NewLink"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Link"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `request-in-progress`: The first request is still in progress. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `idempotency-key-reused`: The idempotency key was used for another request. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getLinkedRound: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LinkedRound"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getProblemType: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                code: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProblemType"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listSettlements: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                limit?: number;
                /** @description Newest or oldest first. */
                order?: "desc" | "asc";
                /** @description The `nextCursor` of the page before, with the same filters. */
                cursor?: string;
                /** @description `csv` streams every page as one file. */
                format?: "json" | "csv";
                tableId?: string;
                /** @description A token may name only its own account. */
                accountId?: string;
                /** @description Returns only what that brand's keys can see. */
                brandId?: string;
                shoeId?: string;
                roundId?: string;
                type?: "player" | "banker" | "tie" | "player-dragon-bonus" | "banker-dragon-bonus" | "player-pair" | "banker-pair" | "either-pair" | "perfect-pair" | "small" | "big" | "banker-six" | "banker-three-card-seven" | "player-three-card-eight" | "banker-two-card-six" | "banker-three-card-six" | "tie-on-six" | "player-seven" | "perfect-pairs" | "punto" | "banco";
                /** @description Of the round. */
                winner?: "player" | "banker" | "tie";
                currency?: string;
                /** @description The least `payout`, in minor units. It needs `currency`. */
                minPayout?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Settlement"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                        /**
                         * Format: date-time
                         * @description History before this time is in the archive, and a list with no `from` starts here. It is null if nothing is archived.
                         */
                        archivedBefore: string | null;
                    };
                    "text/csv": string;
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getSettlement: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description An id from an earlier response. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Settlement"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listShoes: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                limit?: number;
                /** @description Newest or oldest first. */
                order?: "desc" | "asc";
                /** @description The `nextCursor` of the page before, with the same filters. */
                cursor?: string;
                tableId?: string;
                /** @description A token may name only its own. */
                accountId?: string;
                /** @description Returns only what that brand's keys can see. */
                brandId?: string;
                status?: "active" | "finished";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Shoe"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    createShoe: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "tableId": "high-limit",
                 *       "accountId": "bettor-1"
                 *     }
                 */
                "application/json": components["schemas"]["NewShoe"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Shoe"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `wrong-table-mode`: Not at this kind of table.
             *     - `table-not-open`: The table is not open.
             *     - `request-in-progress`: The first request is still in progress.
             */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `account-suspended`: The account is suspended.
             *     - `currency-mismatch`: The currencies differ.
             *     - `idempotency-key-reused`: The idempotency key was used for another request.
             */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    finishShoe: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description An id from an earlier response. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "reason": "Done for today"
                 *     }
                 */
                "application/json": components["schemas"]["FinishShoe"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Shoe"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `shoe-finished`: The shoe is finished.
             *     - `round-open`: A round is open.
             *     - `request-in-progress`: The first request is still in progress.
             */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `idempotency-key-reused`: The idempotency key was used for another request. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getShoe: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description An id from an earlier response. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Shoe"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getRoads: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description An id from an earlier response. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Roads"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    followTable: {
        parameters: {
            query?: {
                /** @description In place of the header `Last-Event-ID`, which wins over it. */
                lastEventId?: string;
                /** @description An account token, in place of the header `Authorization`. */
                access_token?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": string;
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `wrong-table-mode`: Not at this kind of table. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getSeat: {
        parameters: {
            query?: {
                /** @description Only a token may leave it out. */
                accountId?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Seat"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    followSeat: {
        parameters: {
            query?: {
                /** @description Only a token may leave it out. */
                accountId?: string;
                /** @description An account token, in place of the header `Authorization`. */
                access_token?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": string;
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listAccounts: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                limit?: number;
                /** @description Newest or oldest first. */
                order?: "desc" | "asc";
                /** @description The `nextCursor` of the page before, with the same filters. */
                cursor?: string;
                status?: "active" | "suspended";
                /** @description The casino's own id, such as `auth0|123`. It is never logged, and can be erased. */
                externalId?: string;
                brandId?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Account"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    createAccount: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "id": "bettor-1",
                 *       "currency": "EUR"
                 *     }
                 */
                "application/json": components["schemas"]["NewAccount"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `already-exists`: It already exists.
             *     - `request-in-progress`: The first request is still in progress.
             */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `idempotency-key-reused`: The idempotency key was used for another request. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getAccount: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    changeAccount: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "status": "active",
                 *       "reason": "Checks completed"
                 *     }
                 */
                "application/json": components["schemas"]["AccountChange"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    eraseExternalId: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `account-busy`: The account has open bets or pending wallet calls. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    createToken: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /** @example {} */
                "application/json": components["schemas"]["NewToken"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Token"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `request-in-progress`: The first request is still in progress. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `idempotency-key-reused`: The idempotency key was used for another request. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    revokeTokens: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    createTransfer: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "kind": "deposit",
                 *       "amount": 10000,
                 *       "all": false,
                 *       "reference": "cashier-1001",
                 *       "reason": "Top-up"
                 *     }
                 */
                "application/json": components["schemas"]["Transfer"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LedgerEntry"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `already-exists`: It already exists.
             *     - `wrong-wallet`: Not with this kind of wallet.
             *     - `request-in-progress`: The first request is still in progress.
             */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `insufficient-funds`: Not enough money.
             *     - `balance-limit`: The balance could grow too large.
             *     - `idempotency-key-reused`: The idempotency key was used for another request.
             */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listTransfers: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                limit?: number;
                /** @description Newest or oldest first. */
                order?: "desc" | "asc";
                /** @description The `nextCursor` of the page before, with the same filters. */
                cursor?: string;
                /** @description `csv` streams every page as one file. */
                format?: "json" | "csv";
                accountId?: string;
                /** @description Returns only what that brand's keys can see. */
                brandId?: string;
                kind?: "deposit" | "withdrawal" | "adjustment";
                /** @description Matches the whole reference exactly. */
                reference?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["TransferEntry"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                        /**
                         * Format: date-time
                         * @description History before this time is in the archive, and a list with no `from` starts here. It is null if nothing is archived.
                         */
                        archivedBefore: string | null;
                    };
                    "text/csv": string;
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listLedger: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                limit?: number;
                /** @description Newest or oldest first. */
                order?: "desc" | "asc";
                /** @description The `nextCursor` of the page before, with the same filters. */
                cursor?: string;
                /** @description `csv` streams every page as one file. */
                format?: "json" | "csv";
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["LedgerEntry"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                        /**
                         * Format: date-time
                         * @description History before this time is in the archive, and a list with no `from` starts here. It is null if nothing is archived.
                         */
                        archivedBefore: string | null;
                    };
                    "text/csv": string;
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getLedgerEntry: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                /** @description From the ledger. */
                entryId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LedgerEntry"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listSessions: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                limit?: number;
                /** @description Newest or oldest first. */
                order?: "desc" | "asc";
                /** @description The `nextCursor` of the page before, with the same filters. */
                cursor?: string;
                /** @description A token may name only its own account. */
                accountId?: string;
                brandId?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Session"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    createSession: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "accountId": "bettor-1"
                 *     }
                 */
                "application/json": components["schemas"]["NewSession"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StartedSession"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `already-exists`: It already exists.
             *     - `wrong-wallet`: Not with this kind of wallet.
             *     - `table-not-open`: The table is not open.
             *     - `request-in-progress`: The first request is still in progress.
             */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `currency-mismatch`: The currencies differ.
             *     - `account-suspended`: The account is suspended.
             *     - `idempotency-key-reused`: The idempotency key was used for another request.
             */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getSession: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description An id from an earlier response. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getSessionReturn: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description An id from an earlier response. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SessionReturn"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    refreshSession: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description An id from an earlier response. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Token"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `request-in-progress`: The first request is still in progress. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `idempotency-key-reused`: The idempotency key was used for another request. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    endSession: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description An id from an earlier response. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `request-in-progress`: The first request is still in progress. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `idempotency-key-reused`: The idempotency key was used for another request. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listTables: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                limit?: number;
                /** @description Newest or oldest first. */
                order?: "desc" | "asc";
                /** @description The `nextCursor` of the page before, with the same filters. */
                cursor?: string;
                status?: "open" | "paused" | "closed";
                mode?: "solo" | "dealer" | "timed";
                game?: "mini-baccarat" | "mini-punto-banco";
                currency?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Table"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    createTable: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "id": "high-limit",
                 *       "game": "mini-baccarat",
                 *       "mode": "solo",
                 *       "currency": "EUR",
                 *       "name": "High limit",
                 *       "rules": {
                 *         "minStake": 1000,
                 *         "bets": {
                 *           "player-pair": {}
                 *         }
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["NewTable"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Table"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `already-exists`: It already exists.
             *     - `request-in-progress`: The first request is still in progress.
             */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `no-house-edge`: A bet has no house edge.
             *     - `idempotency-key-reused`: The idempotency key was used for another request.
             */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getTable: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Table"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    changeTable: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "name": "Mini-Baccarat",
                 *       "rules": {
                 *         "maxStake": 500000
                 *       },
                 *       "status": "open",
                 *       "reason": "New limits"
                 *     }
                 */
                "application/json": components["schemas"]["TableChange"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Table"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `table-not-open`: The table is not open. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `no-house-edge`: A bet has no house edge. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listRuleVersions: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                limit?: number;
                /** @description Newest or oldest first. */
                order?: "desc" | "asc";
                /** @description The `nextCursor` of the page before, with the same filters. */
                cursor?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["RuleVersion"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getRuleVersion: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                version: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RuleVersion"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getOdds: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Odds"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listKeys: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                limit?: number;
                /** @description Newest or oldest first. */
                order?: "desc" | "asc";
                /** @description The `nextCursor` of the page before, with the same filters. */
                cursor?: string;
                /** @description Returns only what that brand's keys can see. */
                brandId?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Key"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    createKey: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "dealer-console",
                 *       "scopes": [
                 *         "tables"
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["NewKey"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MadeKey"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `already-exists`: It already exists.
             *     - `request-in-progress`: The first request is still in progress.
             */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `idempotency-key-reused`: The idempotency key was used for another request. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Key"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    revokeKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listBrands: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                limit?: number;
                /** @description Newest or oldest first. */
                order?: "desc" | "asc";
                /** @description The `nextCursor` of the page before, with the same filters. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Brand"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    createBrand: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "North Casino",
                 *       "origins": [
                 *         "https://north.example"
                 *       ],
                 *       "id": "north"
                 *     }
                 */
                "application/json": components["schemas"]["NewBrand"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Brand"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `already-exists`: It already exists.
             *     - `request-in-progress`: The first request is still in progress.
             */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `idempotency-key-reused`: The idempotency key was used for another request. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getBrand: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Brand"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    changeBrand: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "name": "North Casino",
                 *       "origins": [
                 *         "https://north.example"
                 *       ],
                 *       "status": "active"
                 *     }
                 */
                "application/json": components["schemas"]["BrandChange"];
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Brand"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listCurrencies: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                limit?: number;
                /** @description Newest or oldest first. */
                order?: "desc" | "asc";
                /** @description The `nextCursor` of the page before, with the same filters. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Currency"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                    };
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    createCurrency: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any text that is new for this request, such as a UUID. A repeated request gets the first response. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "code": "BTC",
                 *       "exponent": 8
                 *     }
                 */
                "application/json": components["schemas"]["NewCurrency"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    /** @description `true` when this is the stored response to a repeated request. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Currency"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `already-exists`: It already exists.
             *     - `request-in-progress`: The first request is still in progress.
             */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `too-large`: The request is too large. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unsupported-media-type`: The body is not JSON. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `idempotency-key-reused`: The idempotency key was used for another request. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getCurrency: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                code: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Currency"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    readAuditKey: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AuditKey"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    readCheckpoint: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    readAuditArchive: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AuditArchive"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    proveInclusion: {
        parameters: {
            query: {
                index: number;
                /** @description The size of the checkpoint to prove it against. */
                size: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MerkleProof"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    proveConsistency: {
        parameters: {
            query: {
                oldSize: number;
                newSize: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MerkleProof"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    exportLog: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                /** @description The size of a checkpoint that you kept. It adds the proof that the log has only grown since. */
                sinceSize?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/x-ndjson": string;
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listLogEntries: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                /** @description The lowest index to list. After archiving, leave it out to start at `archivedBefore`. */
                start?: number;
                limit?: number;
                type?: "currency-made" | "brand-made" | "brand-changed" | "brand-status" | "key-made" | "key-revoked" | "external-id-erased" | "token-issued" | "link-issued" | "session-started" | "session-refreshed" | "session-ended" | "wallet-transaction-resolved" | "wallet-transaction-released" | "service-started" | "master-key-rotated" | "history-archived" | "history-restored" | "account-opened" | "account-status" | "suspension-upheld" | "tokens-revoked" | "transfer" | "table-rules" | "table-status" | "table-brands" | "shoe-started" | "shoe-finished" | "shoe-abandoned" | "round-opened" | "bets-placed" | "bet-cancelled" | "round-finished" | "bets-settled" | "solo-round" | "recovery" | "upgraded";
                roundId?: string;
                /** @description Only the records that have this `accountId`. */
                accountId?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LogEntries"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    readReceipt: {
        parameters: {
            query?: {
                /** @description One account's part in the round. A token gets its own; a key gets the whole round without this. */
                accountId?: string;
                /** @description The size of a checkpoint that you kept. It adds the proof that the log has only grown since. */
                sinceSize?: number;
            };
            header?: never;
            path: {
                /** @description An id from an earlier response. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/x-ndjson": string;
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /**
             * @description - `not-logged-yet`: Not in the audit log yet.
             *     - `unavailable`: The service is unavailable.
             */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getRtpReport: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                /** @description When a gaming day starts, in `timeZone`. A gaming day has the date on which it starts. */
                dayStartsAt?: string;
                /** @description Play money is left out, unless this names it. */
                currency?: string;
                /** @description Returns only what that brand's keys can see. */
                brandId?: string;
                /** @description `csv` streams every page as one file. */
                format?: "json" | "csv";
                tableId?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RtpReport"];
                    "text/csv": string;
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getRevenueReport: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                /** @description When a gaming day starts, in `timeZone`. A gaming day has the date on which it starts. */
                dayStartsAt?: string;
                /** @description Play money is left out, unless this names it. */
                currency?: string;
                /** @description Returns only what that brand's keys can see. */
                brandId?: string;
                /** @description `csv` streams every page as one file. */
                format?: "json" | "csv";
                tableId?: string;
                accountId?: string;
                /** @description Some of `day`, `month`, `table` and `brand`, with commas between. Lines are always by currency too. */
                groupBy?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RevenueReport"];
                    "text/csv": string;
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getReconciliationReport: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                /** @description When a gaming day starts, in `timeZone`. A gaming day has the date on which it starts. */
                dayStartsAt?: string;
                /** @description Play money is left out, unless this names it. */
                currency?: string;
                /** @description Returns only what that brand's keys can see. */
                brandId?: string;
                /** @description `csv` streams every page as one file. */
                format?: "json" | "csv";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReconciliationReport"];
                    "text/csv": string;
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getVoidsReport: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                /** @description When a gaming day starts, in `timeZone`. A gaming day has the date on which it starts. */
                dayStartsAt?: string;
                /** @description Play money is left out, unless this names it. */
                currency?: string;
                /** @description Returns only what that brand's keys can see. */
                brandId?: string;
                /** @description `csv` streams every page as one file. */
                format?: "json" | "csv";
                tableId?: string;
                kind?: "void-round" | "early-finish";
                cause?: "operator" | "timeout" | "recovery" | "abandoned" | "failover" | "bettor" | "rules" | "idle" | "rotation" | "restart";
                limit?: number;
                /** @description The `nextCursor` of the page before, with the same filters. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["VoidLine"][];
                        /** @description Null on the last page. */
                        nextCursor: string | null;
                        /**
                         * Format: date-time
                         * @description History before this time is in the archive, and a list with no `from` starts here. It is null if nothing is archived.
                         */
                        archivedBefore: string | null;
                    };
                    "text/csv": string;
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getStatement: {
        parameters: {
            query?: {
                /** @description The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`. */
                from?: string;
                /** @description The end of the period, exclusive. A date is the first day that is left out. */
                to?: string;
                /** @description The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset. */
                timeZone?: string;
                /** @description When a gaming day starts, in `timeZone`. A gaming day has the date on which it starts. */
                dayStartsAt?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Statement"];
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `not-found`: Not found. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `archived`: It was moved to the archive. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `rate-limited`: Too many requests. */
            429: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getLiveness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
        };
    };
    getReadiness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getVersion: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Version"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getMetrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description - `invalid-request`: The request is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unauthenticated`: No valid key or token. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `forbidden`: Not allowed. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description - `unavailable`: The service is unavailable. */
            503: {
                headers: {
                    /** @description Seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
}
