import { Body, Controller, Delete, Get, Param, Patch, Post, Query, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import type { AccountRow } from '#casino';
import { TheCaller } from '../auth/caller.decorator.js';
import type { Caller } from '../auth/caller.js';
import { type Reader, TheReader } from '../auth/reader.js';
import { ALL_ROLES, OPERATOR, Route } from '../auth/route.js';
import type { Page } from '../http/paging.js';
import { AccountPath } from '../http/paths.js';
import { WalletBalances } from '../wallet/wallet-balances.js';
import { WalletService } from '../wallet/wallet.service.js';
import {
  Account,
  AccountChange,
  AccountQuery,
  NewAccount,
  NewToken,
  toAccount,
  Token,
} from './account.dto.js';
import { AccountsService } from './accounts.service.js';
import { listAccounts } from './read-accounts.js';

@ApiTags('Accounts')
@Controller('v1/accounts')
export class AccountsController {
  constructor(
    private readonly accounts: AccountsService,
    private readonly wallet: WalletService,
    private readonly walletBalances: WalletBalances,
  ) {}

  @Post()
  @Route({
    access: OPERATOR,
    scopes: ['play'],
    summary: 'Open an account',
    status: 201,
    answer: Account,
    refusals: ['already-exists', 'not-found'],
  })
  createAccount(@Body() body: NewAccount, @TheCaller() caller: Caller): Promise<Account> {
    return this.accounts.open(body, caller);
  }

  @Get()
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: 'List accounts',
    description: 'A token gets its own.',
    answer: { pageOf: Account },
  })
  async listAccounts(@TheReader() reader: Reader, @Query() query: AccountQuery): Promise<Page<Account>> {
    const { data, nextCursor } = await listAccounts(reader, query);
    return { data: await this.withLastBalances(data), nextCursor };
  }

  @Get(':id')
  @Route({ access: ALL_ROLES, scopes: ['read'], summary: 'Read an account and its balance', answer: Account })
  async getAccount(@Req() { reader, turn }: FastifyRequest, @Param() { id }: AccountPath): Promise<Account> {
    const row = await reader.get('account', { id });
    // The account's other reads need not wait for the casino's wallet.
    turn?.end();
    const balance = row.balance ?? (await this.wallet.askBalance(row, reader.caller));
    return balance === undefined ? this.withLastBalance(row) : toAccount(row, balance);
  }

  @Patch(':id')
  @Route({
    access: OPERATOR,
    scopes: ['play'],
    summary: 'Suspend an account, or make it active again',
    description:
      'A suspended account takes no new bets. Its open bets are paid, and it can cancel and withdraw.',
    answer: Account,
  })
  async changeAccount(
    @Param() { id }: AccountPath,
    @Body() body: AccountChange,
    @TheCaller() caller: Caller,
  ): Promise<Account> {
    return this.withLastBalance(await this.accounts.change(id, body, caller));
  }

  @Post(':id/tokens')
  @Route({
    access: OPERATOR,
    scopes: ['play'],
    summary: 'Issue a token for an account',
    description: "Give this to the bettor's browser, and never an operator key.",
    status: 201,
    answer: Token,
  })
  createToken(
    @Param() { id }: AccountPath,
    @Body() body: NewToken,
    @TheCaller() caller: Caller,
  ): Promise<Token> {
    return this.accounts.issueToken(id, body, caller);
  }

  @Delete(':id/tokens')
  @Route({ access: OPERATOR, scopes: ['play'], summary: "Revoke all of an account's tokens", status: 204 })
  async revokeTokens(@Param() { id }: AccountPath, @TheCaller() caller: Caller): Promise<void> {
    await this.accounts.revokeTokens(id, caller);
  }

  @Delete(':id/external-id')
  @Route({
    access: OPERATOR,
    scopes: ['play'],
    summary: "Erase an account's externalId",
    description:
      'Only the pseudonym remains. Its sessions end, and lose their `walletToken` and `returnUrl`.',
    status: 204,
    refusals: ['account-busy'],
  })
  async eraseExternalId(@Param() { id }: AccountPath, @TheCaller() caller: Caller): Promise<void> {
    await this.accounts.eraseExternalId(id, caller);
  }

  private async withLastBalance(row: AccountRow): Promise<Account> {
    return (await this.withLastBalances([row]))[0] as Account;
  }

  private async withLastBalances(rows: AccountRow[]): Promise<Account[]> {
    const ids = rows.filter(({ wallet }) => wallet === 'operator').map(({ id }) => id);
    const balances = await this.walletBalances.lastOf(ids);
    return rows.map((row) => toAccount(row, balances.get(row.id)));
  }
}
