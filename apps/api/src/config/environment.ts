import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { decodeBuffer } from 'encoding-sniffer';

export type Environment = Record<string, string | undefined>;

const AFTER_CLOSING_QUOTE = /^([^#=\n]+= *(["'`]).*?\2).+/gm;

/**
 * Returns nothing for a missing file. Two things are read as the first release read them, and not as dotenv
 * would: a value ends at its closing quote, and `\r` is two characters, as in "D:\records".
 */
export function readEnvFile(path: string): Environment {
  if (!existsSync(path)) return {};
  const text = decodeBuffer(readFileSync(path), { transportLayerEncodingLabel: 'utf-8' });
  const variables = Object.entries(parse(text.replace(AFTER_CLOSING_QUOTE, '$1')));
  return Object.fromEntries(variables.map(([name, value]) => [name, value.replaceAll('\r', '\\r')]));
}

/** Returns the process's variables, over those of `.env` in the working folder. */
export function readEnvironment(): Environment {
  const environment = { ...readEnvFile('.env'), ...process.env };
  // `pg` looks for PGPASSWORD and its kin in the process's own. They are not meant for the embedded database.
  if (environment.DATABASE_URL?.trim()) {
    for (const [name, value] of Object.entries(environment))
      if (name.startsWith('PG')) process.env[name] = value;
  }
  return environment;
}
