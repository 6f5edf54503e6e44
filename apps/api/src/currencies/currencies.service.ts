import { Injectable } from '@nestjs/common';
import { makeCurrency } from '#casino';
import type { Caller } from '../auth/caller.js';
import { Reader } from '../auth/reader.js';
import { listByCreation } from '../http/list-by-creation.js';
import { type Page, PageQuery } from '../http/paging.js';
import { Writer } from '../writes/writer.js';
import { Currency, NewCurrency, toCurrency } from './currency.dto.js';

@Injectable()
export class CurrenciesService {
  constructor(private readonly writer: Writer) {}

  create({ code, exponent, play = false }: NewCurrency, caller: Caller): Promise<Currency> {
    return this.writer.execute(makeCurrency({ code, exponent, play }), caller, {
      fingerprint: ['make-currency', code, exponent, play],
      toResponse: ({ state }) => toCurrency(state.get('currency', code)),
    });
  }

  list(reader: Reader, query: PageQuery): Promise<Page<Currency>> {
    return listByCreation(reader, 'currency', query, toCurrency);
  }

  async get(reader: Reader, code: string): Promise<Currency> {
    return toCurrency(await reader.get('currency', { id: code }));
  }
}
