import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { SCOPES } from '#casino';
import { CurrentCaller } from '../auth/caller.decorator.js';
import type { Caller } from '../auth/caller.js';
import { type Reader, CurrentReader } from '../auth/reader.js';
import { ALL_ROLES, OPERATOR, Route } from '../auth/route.js';
import { type Page, PageQuery } from '../http/paging.js';
import { CurrenciesService } from './currencies.service.js';
import { Currency, CurrencyPath, NewCurrency } from './currency.dto.js';

const ANY_CALLER = { access: ALL_ROLES, scopes: [...SCOPES] };

@ApiTags('Casinos')
@Controller('v1/currencies')
export class CurrenciesController {
  constructor(private readonly currencies: CurrenciesService) {}

  @Post()
  @Route({
    access: OPERATOR,
    summary: 'Add a currency that ISO 4217 lacks, or play money',
    description: 'A currency cannot be changed later.',
    status: 201,
    response: Currency,
    refusals: ['already-exists'],
  })
  createCurrency(@Body() body: NewCurrency, @CurrentCaller() caller: Caller): Promise<Currency> {
    return this.currencies.create(body, caller);
  }

  @Get()
  @Route({ ...ANY_CALLER, summary: 'List the currencies that were added', response: { pageOf: Currency } })
  listCurrencies(@CurrentReader() reader: Reader, @Query() query: PageQuery): Promise<Page<Currency>> {
    return this.currencies.list(reader, query);
  }

  @Get(':code')
  @Route({ ...ANY_CALLER, summary: 'Read a currency that was added', response: Currency })
  getCurrency(@CurrentReader() reader: Reader, @Param() { code }: CurrencyPath): Promise<Currency> {
    return this.currencies.get(reader, code);
  }
}
