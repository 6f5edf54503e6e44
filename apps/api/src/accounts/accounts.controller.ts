import { Body, Controller, Delete, Get, Param, Patch, Post, Query, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { CurrentCaller } from '../auth/caller.decorator.js';
import type { Caller } from '../auth/caller.js';
import { type Reader, CurrentReader } from '../auth/reader.js';
import { ALL_ROLES, OPERATOR, Route } from '../auth/route.js';
import type { Page } from '../http/paging.js';
import { AccountPath } from '../http/paths.js';
import { Account, AccountChange, AccountQuery, NewAccount } from './account.dto.js';
import { AccountsService } from './accounts.service.js';

@ApiTags('Accounts')
@Controller('v1/accounts')
export class AccountsController {
  constructor(private readonly accounts: AccountsService) {}

  @Post()
  @Route({
    access: OPERATOR,
    scopes: ['play'],
    summary: 'Open an account',
    status: 201,
    response: Account,
    refusals: ['already-exists', 'not-found'],
  })
  createAccount(@Body() body: NewAccount, @CurrentCaller() caller: Caller): Promise<Account> {
    return this.accounts.open(body, caller);
  }

  @Get()
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: 'List accounts',
    description: 'A token lists only its own account.',
    response: { pageOf: Account },
  })
  listAccounts(@CurrentReader() reader: Reader, @Query() query: AccountQuery): Promise<Page<Account>> {
    return this.accounts.list(reader, query);
  }

  @Get(':id')
  @Route({
    access: ALL_ROLES,
    scopes: ['read'],
    summary: 'Read an account and its balance',
    response: Account,
  })
  getAccount(@Req() request: FastifyRequest, @Param() { id }: AccountPath): Promise<Account> {
    return this.accounts.get(request.reader, id, request.readSlot);
  }

  @Patch(':id')
  @Route({
    access: OPERATOR,
    scopes: ['play'],
    summary: "Suspend a person's accounts, or make them active again",
    description:
      'This changes all accounts with the same brand and `externalId`. A suspended account takes no new bets. Its open bets are paid, and it can cancel and withdraw. Only the house can end its own suspension.',
    response: Account,
  })
  changeAccount(
    @Param() { id }: AccountPath,
    @Body() body: AccountChange,
    @CurrentCaller() caller: Caller,
  ): Promise<Account> {
    return this.accounts.change(id, body, caller);
  }

  @Delete(':id/external-id')
  @Route({
    access: OPERATOR,
    scopes: ['play'],
    summary: "Erase an account's externalId",
    description:
      "Only the account's id remains. Its tokens and sessions end, and their `walletToken` and `returnUrl` are erased. A brand's key is refused while the house has suspended the account.",
    status: 204,
    refusals: ['account-busy'],
  })
  async eraseExternalId(@Param() { id }: AccountPath, @CurrentCaller() caller: Caller): Promise<void> {
    await this.accounts.eraseExternalId(id, caller);
  }
}
