import { existsSync, readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';

export type Environment = Record<string, string | undefined>;

/** The process's variables, over those of `.env` in the working folder. */
export function readEnvironment(): Environment {
  if (!existsSync('.env')) return process.env;
  const bytes = readFileSync('.env');
  // PowerShell writes UTF-16. The decoder drops a byte-order mark.
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  return { ...parseEnv(new TextDecoder(encoding).decode(bytes)), ...process.env };
}
