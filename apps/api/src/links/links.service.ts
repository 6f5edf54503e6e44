import { Injectable } from '@nestjs/common';
import { withDefaults } from '#baccarat';
import { ISO_EXPONENTS, issueLink, notFound, type RuleVersionRow } from '#casino';
import { readUnlessArchived } from '../auth/archived-rows.js';
import { type Caller, issuersOf, type LinkCaller } from '../auth/caller.js';
import { Credentials, type StoredClaims } from '../auth/credentials.js';
import { Reader } from '../auth/reader.js';
import { BetsService } from '../bets/bets.service.js';
import { Database } from '../database/database.js';
import { PageUrls } from '../http/page-urls.js';
import { toRound } from '../rounds/to-round.js';
import { toShoe } from '../shoes/to-shoe.js';
import { Writer } from '../writes/writer.js';
import {
  DEAL_FIELDS,
  type Link,
  type LinkedRound,
  type NewLink,
  SHOE_FIELDS,
  TABLE_FIELDS,
} from './link.dto.js';

const pick = <Row, Field extends keyof Row>(row: Row, fields: readonly Field[]): Pick<Row, Field> =>
  Object.fromEntries(fields.map((field) => [field, row[field]])) as Pick<Row, Field>;

@Injectable()
export class LinksService {
  constructor(
    private readonly database: Database,
    private readonly credentials: Credentials,
    private readonly writer: Writer,
    private readonly bets: BetsService,
    private readonly pageUrls: PageUrls,
  ) {}

  /** The stored response holds only the token's claims, so the database never holds a usable link. */
  async create(roundId: string, { accountId, ttlSeconds = 3600 }: NewLink, caller: Caller): Promise<Link> {
    const reader = Reader.of(this.database, caller);
    const { brandId } = await reader.get('account', { id: accountId });
    // Only archiving removes a bet, and the link then says so. So this needs no lock.
    const [bet] = await readUnlessArchived(reader, 'round', roundId, () =>
      this.bets.listInRounds(reader, [roundId], accountId),
    );
    if (!bet) throw notFound('round', `${roundId} in which account ${accountId} has bet`);

    const linkedRoundId = bet.roundId;
    const claims = await this.writer.execute(issueLink(accountId, linkedRoundId, ttlSeconds), caller, {
      fingerprint: ['issue-link', accountId, linkedRoundId, ttlSeconds],
      toResponse: ({ state, now, recoveryId }) => ({
        accountId,
        linkedRoundId,
        tokenEpoch: state.get('account', accountId).tokenEpoch,
        recoveryId,
        expiresAtMs: Date.parse(now) + ttlSeconds * 1000,
        ...issuersOf(caller),
      }),
      fromStoredResponse: (stored: StoredClaims) =>
        this.credentials.claimsForRepeat(stored, stored.expiresAtMs - ttlSeconds * 1000, caller),
    });
    const { token, expiresAt } = await this.credentials.signToken(claims);
    return { url: this.pageUrls.withToken('round', brandId, token), expiresAt };
  }

  /**
   * The signed token names all that is read here, and the request names nothing. So the service reads for itself, and
   * the link still works after its table has been closed to the account's brand.
   */
  getRound(link: LinkCaller): Promise<LinkedRound> {
    const reader = Reader.of(this.database, null);
    return readUnlessArchived(reader, 'round', link.linkedRoundId, () => this.readRound(reader, link));
  }

  private async readRound(reader: Reader, { accountId, linkedRoundId }: LinkCaller): Promise<LinkedRound> {
    // The round is read before its bets, so that a finished round never comes with a bet that looks unpaid.
    const round = toRound(await reader.get('round', { id: linkedRoundId }));
    const { tableId, shoeId, number, rulesVersion } = round;
    const bets = await this.bets.listInRounds(reader, [linkedRoundId], accountId);
    const { currency } = await reader.get('account', { id: accountId });
    const madeCurrency = await reader.first('currency', { id: currency });
    const table = await reader.get('game_table', { id: tableId });
    const { rules } = (await reader.first('rule_version', {
      tableId,
      version: rulesVersion,
    })) as RuleVersionRow;
    const shoe = toShoe(await reader.get('shoe', { id: shoeId }));
    // A shoe that is full for every round needs no earlier deal for the check, so the link reveals none.
    const earlierRounds =
      shoe.reshuffle === 'every-round'
        ? []
        : await reader.many('round', {
            where: { shoeId, number: { lt: number } },
            orderBy: { number: 'asc' },
          });
    return {
      round,
      bets,
      currency,
      // A table keeps its exponent if ISO 4217 later drops the currency.
      currencyExponent: madeCurrency?.exponent ?? ISO_EXPONENTS.get(currency) ?? table.currencyExponent,
      table: pick(table, TABLE_FIELDS),
      rules: withDefaults(rules),
      shoe: pick(shoe, SHOE_FIELDS),
      earlierDeals: earlierRounds.map((row) => pick(toRound(row), DEAL_FIELDS)),
    };
  }
}
