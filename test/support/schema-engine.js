// Prisma's schema engine in its WebAssembly build, which needs no download. Jest cannot load it, hence a program.
// `node schema-engine.js URL < schema.prisma` prints the SQL of `prisma migrate diff` from that database to that schema.
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { URL } from 'node:url';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import pg from 'pg';

const { Instance, Module } = globalThis.WebAssembly;
const wasm = new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm'));
const { exports } = new Instance(new Module(readFileSync(wasm)), { './schema_engine_bg.js': bindings });
bindings.__wbg_set_wasm(exports);
exports.__wbindgen_start?.();
globalThis.PRISMA_WASM_PANIC_REGISTRY = { set_message: console.error };

// Prisma's adapter does not know the catalog's one-byte type, which the engine expects as a character.
const { CHAR, TEXT } = pg.types.builtins;
const characterColumns = new Set();
class CatalogPool extends pg.Pool {
  async query(...args) {
    const result = await super.query(...args);
    for (const field of result.fields.filter(({ dataTypeID }) => dataTypeID === CHAR)) {
      characterColumns.add(field.name);
      field.dataTypeID = TEXT;
    }
    return result;
  }
}
class CatalogAdapter extends PrismaPg {
  async connect() {
    const adapter = await super.connect();
    const queryRaw = adapter.queryRaw.bind(adapter);
    adapter.queryRaw = async (query) => {
      const result = await queryRaw(query);
      result.columnNames.forEach((name, index) => {
        if (characterColumns.has(name)) result.columnTypes[index] = ColumnTypeEnum.Character;
      });
      return result;
    };
    return adapter;
  }
}

const content = await text(process.stdin);
const files = [{ path: 'schema.prisma', content }];
const pool = new CatalogPool({ connectionString: process.argv[2], allowExitOnIdle: true });
const engine = await bindings.SchemaEngine.new(
  { datamodels: [['schema.prisma', content]] },
  () => undefined,
  bindMigrationAwareSqlAdapterFactory(new CatalogAdapter(pool)),
);
const { stdout } = await engine.diff({
  from: { tag: 'schemaDatasource', files, configDir: '.' },
  to: { tag: 'schemaDatamodel', files },
  script: true,
  exitCode: null,
  filters: { externalTables: [], externalEnums: [] },
});
console.log(stdout.trim());
