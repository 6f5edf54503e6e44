import { Body, Controller, Delete, Get, Param, Patch, Post, Query, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { type AccountRow } from '#casino';
import { type Sender, TheSender } from '../auth/caller.js';
import { type Reader, TheReader } from '../auth/reader.js';
import type { Page } from '../http/paging.js';
import { AccountPath } from '../http/paths.js';
import { ALL_ROLES, OPERATOR, Route } from '../auth/route.js';
import { WalletBalances } from '../wallet/wallet-balances.js';
import { Wallet } from '../wallet/wallet.js';
import { AccountsService } from './accounts.service.js';
import {
  Account,
  AccountChange,
  AccountQuery,
  NewAccount,
  NewToken,
  toAccount,
  Token,
} from './account.dto.js';
import { listAccounts } from './read-accounts.js';

@ApiTags('Accounts')
@Controller('v1/accounts')
export class AccountsController {
  constructor(
    private readonly accounts: AccountsService,
    private readonly wallet: Wallet,
    private readonly walletBalances: WalletBalances,
  ) {}

  @Post()
  @Route({
    access: OPERATOR,
    scopes: ['play'],
    summary: 'Open an account',
    status: 201,
    answer: Account,
    refusals: ['already-exists', 'not-found', 'upgrade-pending'],
  })
  createAccount(@Body() body: NewAccount, @TheSender() sender: Sender): Promise<Account> {
    return this.accounts.open(body, sender);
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
    @TheSender() sender: Sender,
  ): Promise<Account> {
    return this.withLastBalance(await this.accounts.change(id, body, sender));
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
    @TheSender() sender: Sender,
  ): Promise<Token> {
    return this.accounts.issueToken(id, body, sender);
  }

  @Delete(':id/tokens')
  @Route({ access: OPERATOR, scopes: ['play'], summary: "Revoke all of an account's tokens", status: 204 })
  async revokeTokens(@Param() { id }: AccountPath, @TheSender() sender: Sender): Promise<void> {
    await this.accounts.revokeTokens(id, sender);
  }

  @Delete(':id/external-id')
  @Route({
    access: OPERATOR,
    scopes: ['play'],
    summary: "Erase an account's externalId",
    description:
      'Only the pseudonym remains. Its sessions end, and lose their `walletToken` and `returnUrl`.',
    status: 204,
    refusals: ['account-busy', 'upgrade-pending'],
  })
  async eraseExternalId(@Param() { id }: AccountPath, @TheSender() sender: Sender): Promise<void> {
    await this.accounts.eraseExternalId(id, sender);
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
