import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { TheCaller } from '../auth/caller.decorator.js';
import type { Caller } from '../auth/caller.js';
import { type Reader, TheReader } from '../auth/reader.js';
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
    summary: 'Make a key that may do only some things',
    description: 'Only a hash of the key is stored, so nothing shows it again.',
    status: 201,
    answer: MadeKey,
    refusals: ['already-exists', 'not-found'],
  })
  createKey(@Body() body: NewKey, @TheCaller() caller: Caller): Promise<MadeKey> {
    return this.keys.create(body, caller);
  }

  @Get()
  @Route({
    access: STAFF,
    summary: 'List keys',
    description: 'Revoked ones are among them, and those in the settings are not.',
    answer: { pageOf: Key },
  })
  listKeys(@TheReader() reader: Reader, @Query() query: KeyQuery): Promise<Page<Key>> {
    return this.keys.list(reader, query);
  }

  @Get(':name')
  @Route({ access: STAFF, summary: "Read a key's scopes", answer: Key })
  getKey(@TheReader() reader: Reader, @Param() { name }: KeyPath): Promise<Key> {
    return this.keys.get(reader, name);
  }

  @Delete(':name')
  @Route({
    access: OPERATOR,
    summary: 'Revoke a key',
    description:
      'Within two seconds it stops working on every instance, with the tokens and sessions that it made.',
    status: 204,
  })
  revokeKey(@Param() { name }: KeyPath, @TheCaller() caller: Caller): Promise<void> {
    return this.keys.revoke(name, caller);
  }
}
