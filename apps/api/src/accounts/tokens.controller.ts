import { Body, Controller, Delete, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { CurrentCaller } from '../auth/caller.decorator.js';
import type { Caller } from '../auth/caller.js';
import { OPERATOR, Route } from '../auth/route.js';
import { AccountPath } from '../http/paths.js';
import { NewToken, Token } from './token.dto.js';
import { TokensService } from './tokens.service.js';

@ApiTags('Accounts')
@Controller('v1/accounts/:id/tokens')
export class TokensController {
  constructor(private readonly tokens: TokensService) {}

  @Post()
  @Route({
    access: OPERATOR,
    scopes: ['play'],
    summary: 'Issue a token for an account',
    description: "Give this to the bettor's browser, and never an operator key.",
    status: 201,
    response: Token,
  })
  createToken(
    @Param() { id }: AccountPath,
    @Body() body: NewToken,
    @CurrentCaller() caller: Caller,
  ): Promise<Token> {
    return this.tokens.issue(id, body, caller);
  }

  @Delete()
  @Route({ access: OPERATOR, scopes: ['play'], summary: "Revoke all of an account's tokens", status: 204 })
  async revokeTokens(@Param() { id }: AccountPath, @CurrentCaller() caller: Caller): Promise<void> {
    await this.tokens.revokeAll(id, caller);
  }
}
