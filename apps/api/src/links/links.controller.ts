import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { CurrentCaller } from '../auth/caller.decorator.js';
import type { Caller, LinkCaller } from '../auth/caller.js';
import { OPERATOR, Route } from '../auth/route.js';
import { IdPath } from '../http/paths.js';
import { Link, LinkedRound, NewLink } from './link.dto.js';
import { LinksService } from './links.service.js';

@ApiTags('History')
@Controller('v1')
export class LinksController {
  constructor(private readonly links: LinksService) {}

  @Post('rounds/:id/links')
  @Route({
    access: OPERATOR,
    scopes: ['read'],
    summary: "Make a link to one account's part of a round",
    description:
      "The page shows the cards, the account's bets and their payouts, and checks them in the browser. The account's " +
      "brand may frame it. Its token opens nothing else, and ends as an account's token does.",
    status: 201,
    response: Link,
    refusals: ['archived'],
  })
  createLink(@Param() { id }: IdPath, @Body() body: NewLink, @CurrentCaller() caller: Caller): Promise<Link> {
    return this.links.create(id, body, caller);
  }

  @Get('links/current')
  @Route({
    access: ['link'],
    summary: 'Read the round that a link shows',
    description: "This is the only route that takes a link's token.",
    response: LinkedRound,
    refusals: ['archived'],
  })
  getLinkedRound(@CurrentCaller() caller: LinkCaller): Promise<LinkedRound> {
    return this.links.getRound(caller);
  }
}
