import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { CurrentCaller } from '../auth/caller.decorator.js';
import type { Caller } from '../auth/caller.js';
import { type Reader, CurrentReader } from '../auth/reader.js';
import { OPERATOR, Route, STAFF } from '../auth/route.js';
import type { Page } from '../http/paging.js';
import { Key, KeyPath, KeyQuery, MadeKey, NewKey } from './key.dto.js';
import { KeysService } from './keys.service.js';

@ApiTags('Casinos')
@Controller('v1/keys')
export class KeysController {
  constructor(private readonly keys: KeysService) {}

  @Post()
  @Route({
    access: OPERATOR,
    summary: 'Create a key with scopes',
    description: 'Only a hash of the key is stored, so it cannot be shown again.',
    status: 201,
    response: MadeKey,
    refusals: ['already-exists', 'not-found'],
  })
  createKey(@Body() body: NewKey, @CurrentCaller() caller: Caller): Promise<MadeKey> {
    return this.keys.create(body, caller);
  }

  @Get()
  @Route({
    access: STAFF,
    summary: 'List keys',
    description: 'The list includes revoked keys. It omits the keys in the settings.',
    response: { pageOf: Key },
  })
  listKeys(@CurrentReader() reader: Reader, @Query() query: KeyQuery): Promise<Page<Key>> {
    return this.keys.list(reader, query);
  }

  @Get(':name')
  @Route({ access: STAFF, summary: "Read a key's scopes, its last use and its live sessions", response: Key })
  getKey(@CurrentReader() reader: Reader, @Param() { name }: KeyPath): Promise<Key> {
    return this.keys.get(reader, name);
  }

  @Delete(':name')
  @Route({
    access: OPERATOR,
    summary: 'Revoke a key',
    description:
      'The key stops working on every instance within two seconds. So do the tokens and sessions that it created.',
    status: 204,
  })
  revokeKey(@Param() { name }: KeyPath, @CurrentCaller() caller: Caller): Promise<void> {
    return this.keys.revoke(name, caller);
  }
}
