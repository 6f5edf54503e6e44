import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { textDecoderFor } from '#io/text-decoder';

export type Environment = Record<string, string | undefined>;

/** A shell reads on past such a `#`, and `dotenv` starts a comment there. Either reading could be the wrong secret. */
const HASH_AFTER_QUOTE = /^[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*=[ \t]*(["'`])(?:(?!\2).)*\2#/m;

/** As in a shell, `#` starts a comment only after a space. `dotenv` would cut a value at any `#`, so the others are hidden from it. */
function parseVariables(text: string, path: string): Environment {
  const ambiguous = HASH_AFTER_QUOTE.exec(text)?.[1];
  if (ambiguous)
    throw new Error(
      `${ambiguous} in ${path} has a # right after its closing quote. Move it inside the quotes, or put a space before a comment.`,
    );
  const masked = text.replace(/(?<=\S)#/g, '\0');
  return Object.fromEntries(
    Object.entries(parse(masked)).map(([name, value]) => [name, value.replaceAll('\0', '#')]),
  );
}

/** Returns no variables if the file is missing. */
export function readEnvFile(path: string): Environment {
  if (!existsSync(path)) return {};
  const bytes = readFileSync(path);
  // A comment that was saved in another encoding must not stop the start.
  return parseVariables(textDecoderFor(bytes, { fatal: false }).decode(bytes), path);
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
