import { Injectable } from '@nestjs/common';
import type { Sender } from '../platform/access/caller.js';
import { Writer } from '../store/writer.js';
import { createTable } from './create-table.js';
import type { NewTable, Table } from './table.dto.js';

@Injectable()
export class TablesService {
  constructor(private readonly writer: Writer) {}

  create(body: NewTable, sender: Sender): Promise<Table> {
    return this.writer.run(createTable(body), sender);
  }
}
