import { Body, Controller, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { CurrentCaller } from '../auth/caller.decorator.js';
import type { Caller } from '../auth/caller.js';
import { type Reader, CurrentReader } from '../auth/reader.js';
import { OPERATOR, Route, STAFF } from '../auth/route.js';
import { type Page, PageQuery } from '../http/paging.js';
import { Brand, BrandChange, BrandPath, NewBrand } from './brand.dto.js';
import { BrandsService } from './brands.service.js';

@ApiTags('Casinos')
@Controller('v1/brands')
export class BrandsController {
  constructor(private readonly brands: BrandsService) {}

  @Post()
  @Route({
    access: OPERATOR,
    summary: 'Add a casino that shares these tables',
    status: 201,
    response: Brand,
    refusals: ['already-exists'],
  })
  createBrand(@Body() body: NewBrand, @CurrentCaller() caller: Caller): Promise<Brand> {
    return this.brands.create(body, caller);
  }

  @Get()
  @Route({ access: STAFF, summary: 'List brands', response: { pageOf: Brand } })
  listBrands(@CurrentReader() reader: Reader, @Query() query: PageQuery): Promise<Page<Brand>> {
    return this.brands.list(reader, query);
  }

  @Get(':id')
  @Route({ access: STAFF, summary: 'Read a brand', response: Brand })
  getBrand(@CurrentReader() reader: Reader, @Param() { id }: BrandPath): Promise<Brand> {
    return this.brands.get(reader, id);
  }

  @Patch(':id')
  @Route({
    access: OPERATOR,
    summary: "Change a brand's name, wallet, origins or status",
    description:
      'A field that is left out keeps its value. A wallet can be replaced, but not removed. So null gets 400 in `walletUrl`, `walletSecrets` or `origins`, if the brand has a value there.',
    response: Brand,
  })
  changeBrand(
    @Param() { id }: BrandPath,
    @Body() body: BrandChange,
    @CurrentCaller() caller: Caller,
  ): Promise<Brand> {
    return this.brands.change(id, body, caller);
  }
}
