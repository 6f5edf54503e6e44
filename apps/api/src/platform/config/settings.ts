import { resolve } from 'node:path';
import type { Environment } from './environment.js';
import * as readers from './setting-readers.js';

const LOG_LEVELS = ['silent', 'fatal', 'error', 'warn', 'info', 'debug'] as const;

export interface AccessKeys {
  operatorKeys: readers.NamedKey[];
  auditorKeys: readers.NamedKey[];
  masterKey: string;
}

export interface WalletSettings {
  url: string;
  secret: string;
  timeoutMs: number;
}

/** A class, so that it can be injected. */
export abstract class Settings {
  abstract host: string;
  abstract port: number;
  /** Null for the embedded database. */
  abstract databaseUrl: string | null;
  abstract databaseReadUrl: string | null;
  abstract preparedStatements: boolean;
  abstract dataDir: string;
  /** Any that are missing are generated, on the embedded database only. */
  abstract keys: Partial<AccessKeys>;
  abstract corsOrigins: string[];
  abstract rateLimit: number;
  abstract maxConnections: number;
  abstract streamsPerAccount: number;
  abstract shoeIdleSeconds: number;
  abstract idempotencyDays: number;
  abstract pages: boolean;
  abstract logLevel: (typeof LOG_LEVELS)[number];
  abstract wallet: WalletSettings | null;
}

/** Throws one error that names every bad setting. */
export function readSettings(environment: Environment): Settings {
  const problems: string[] = [];
  const textOf = (name: string): string => environment[name]?.trim() ?? '';

  function read<Value>(name: string, reader: readers.Reader<Value>, neededWith?: string): Value | undefined {
    try {
      if (textOf(name)) return reader(textOf(name));
      if (neededWith && textOf(neededWith)) throw new Error(`must be set when ${neededWith} is`);
    } catch (error) {
      problems.push(`${name} ${(error as Error).message}.`);
    }
    return undefined;
  }

  const url = read('BACCARAT_WALLET_URL', readers.httpUrl, 'BACCARAT_WALLET_SECRET');
  const secret = read('BACCARAT_WALLET_SECRET', readers.walletSecret, 'BACCARAT_WALLET_URL');
  const timeoutMs = read('BACCARAT_WALLET_TIMEOUT_MS', readers.wholeNumber(1, 60_000)) ?? 5000;
  const settings: Settings = {
    host: read('HOST', String) ?? '127.0.0.1',
    port: read('PORT', readers.wholeNumber(0, 65_535)) ?? 3000,
    databaseUrl: read('DATABASE_URL', readers.postgresUrl, 'DATABASE_READ_URL') ?? null,
    databaseReadUrl: read('DATABASE_READ_URL', readers.postgresUrl) ?? null,
    preparedStatements: read('DATABASE_PREPARED_STATEMENTS', readers.flag) ?? true,
    dataDir: resolve(read('BACCARAT_DATA_DIR', String) ?? 'data'),
    keys: {
      operatorKeys: read('BACCARAT_OPERATOR_KEY', readers.namedKeys('operator'), 'DATABASE_URL'),
      auditorKeys: read('BACCARAT_AUDITOR_KEY', readers.namedKeys('auditor'), 'DATABASE_URL'),
      masterKey: read('BACCARAT_MASTER_KEY', readers.hexKey, 'DATABASE_URL'),
    },
    corsOrigins: read('BACCARAT_CORS_ORIGINS', readers.origins) ?? [],
    rateLimit: read('BACCARAT_RATE_LIMIT', readers.wholeNumber(0, 1_000_000)) ?? 50,
    maxConnections: read('BACCARAT_MAX_CONNECTIONS', readers.wholeNumber(1, 1_000_000)) ?? 10_000,
    streamsPerAccount: read('BACCARAT_STREAMS_PER_ACCOUNT', readers.wholeNumber(1, 1_000_000)) ?? 16,
    shoeIdleSeconds: read('BACCARAT_SHOE_IDLE_SECONDS', readers.wholeNumber(1, 365 * 86_400)) ?? 86_400,
    idempotencyDays: read('BACCARAT_IDEMPOTENCY_DAYS', readers.wholeNumber(30, 3650)) ?? 30,
    pages: read('BACCARAT_PAGES', readers.flag) ?? true,
    logLevel: read('BACCARAT_LOG_LEVEL', readers.oneOf(LOG_LEVELS)) ?? 'info',
    wallet: url && secret ? { url, secret, timeoutMs } : null,
  };

  const { operatorKeys = [], auditorKeys = [] } = settings.keys;
  const keys = [...operatorKeys, ...auditorKeys].map(({ key }) => key);
  if (new Set(keys).size < keys.length) {
    problems.push('BACCARAT_OPERATOR_KEY and BACCARAT_AUDITOR_KEY must not hold the same key twice.');
  }
  if (problems.length > 0) throw new Error(problems.join('\n'));
  return settings;
}
