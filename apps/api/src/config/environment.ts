import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { decodeBuffer } from 'encoding-sniffer';

export type Environment = Record<string, string | undefined>;

/** Returns no variables if the file is missing. */
export function readEnvFile(path: string): Environment {
  if (!existsSync(path)) return {};
  const text = decodeBuffer(readFileSync(path), { transportLayerEncodingLabel: 'utf-8' });
  return parse(text);
}

/** Returns the process's variables, over those of `.env` in the working folder. */
export function readEnvironment(): Environment {
  const environment = { ...readEnvFile('.env'), ...process.env };
  // `pg` looks for PGPASSWORD and the other PG variables in `process.env`. They must not reach the embedded database.
  if (environment.DATABASE_URL?.trim()) {
    for (const [name, value] of Object.entries(environment))
      if (name.startsWith('PG')) process.env[name] = value;
  }
  return environment;
}
