import { resolve } from 'node:path';
import { plainToInstance } from 'class-transformer';
import { validateSync } from 'class-validator';
import { QUICKNET } from '#beacon';
import { chainHash, relayUrls } from './beacon-settings.js';
import type { Environment } from './environment.js';
import { findMisspeltVariables } from './misspelt-variables.js';
import { type NamedKey, namedKeys, walletSecrets } from './secret-settings.js';
import {
  From,
  IsBaseUrl,
  IsFlag,
  IsHexKeys,
  IsHttpUrl,
  IsOneOf,
  IsOrigins,
  IsPostgresUrl,
  IsReadBy,
  IsWholeNumber,
  VARIABLES,
} from './setting-decorators.js';

const LOG_LEVELS = ['silent', 'fatal', 'error', 'warn', 'info', 'debug'] as const;
const FAILOVER_MODES = ['manual', 'synchronous'] as const;

export interface AccessKeys {
  operatorKeys: NamedKey[];
  auditorKeys: NamedKey[];
  /** One, or the new and the old with a comma between. */
  masterKey: string;
}

export interface WalletSettings {
  url: string;
  secret: string;
  timeoutMs: number;
}

/** A setting is one field: its variable, its checks and its default. */
export class Settings {
  @From('HOST') host = '127.0.0.1';
  @From('PORT') @IsWholeNumber(0, 65_535) port = 3000;
  /** Where browsers reach the service, with no slash at its end. */
  @From('BACCARAT_PUBLIC_URL') @IsBaseUrl() publicUrl: string | null = null;
  @From('BACCARAT_CORS_ORIGINS') @IsOrigins() corsOrigins: string[] = [];
  @From('BACCARAT_FRAME_ANCESTORS') @IsOrigins() frameAncestors: string[] = [];
  /** The default is above the minute for which load balancers commonly keep an idle connection. */
  @From('BACCARAT_KEEP_ALIVE_SECONDS') @IsWholeNumber(1, 86_400) keepAliveSeconds = 65;
  @From('BACCARAT_RATE_LIMIT') @IsWholeNumber(0, 1_000_000) rateLimit = 50;
  @From('BACCARAT_MAX_CONNECTIONS') @IsWholeNumber(1, 1_000_000) maxConnections = 10_000;
  @From('BACCARAT_STREAMS_PER_ACCOUNT') @IsWholeNumber(1, 1_000_000) streamsPerAccount = 16;
  @From('BACCARAT_SHOE_IDLE_SECONDS') @IsWholeNumber(1, 365 * 86_400) shoeIdleSeconds = 86_400;
  @From('BACCARAT_IDEMPOTENCY_DAYS') @IsWholeNumber(30, 3650) idempotencyDays = 30;
  @From('BACCARAT_PAGES') @IsFlag() pages = true;
  @From('BACCARAT_LOG_LEVEL') @IsOneOf(LOG_LEVELS) logLevel: (typeof LOG_LEVELS)[number] = 'info';

  @From('BACCARAT_BEACON_URLS') @IsReadBy(relayUrls) beaconUrls: string[] = [];
  @From('BACCARAT_BEACON_CHAIN') @IsReadBy(chainHash) beaconChain = QUICKNET.hash;

  /** Null for the embedded database. */
  @From('DATABASE_URL', { neededWith: 'DATABASE_READ_URL' }) @IsPostgresUrl() databaseUrl: string | null =
    null;
  @From('DATABASE_READ_URL') @IsPostgresUrl() databaseReadUrl: string | null = null;
  @From('DATABASE_PREPARED_STATEMENTS') @IsFlag() preparedStatements = true;
  /** `synchronous` declares that no standby is promoted unless it has every replicated commit. */
  @From('BACCARAT_FAILOVER') @IsOneOf(FAILOVER_MODES) failover: (typeof FAILOVER_MODES)[number] = 'manual';
  @From('BACCARAT_DATA_DIR') dataDir = 'data';

  @From('BACCARAT_OPERATOR_KEY', { neededWith: 'DATABASE_URL' })
  @IsReadBy(namedKeys('operator'))
  private operatorKeys?: NamedKey[];

  @From('BACCARAT_AUDITOR_KEY', { neededWith: 'DATABASE_URL' })
  @IsReadBy(namedKeys('auditor'))
  private auditorKeys?: NamedKey[];

  @From('BACCARAT_MASTER_KEY', { neededWith: 'DATABASE_URL' })
  @IsHexKeys()
  private masterKey?: string;

  @From('BACCARAT_WALLET_URL', { neededWith: 'BACCARAT_WALLET_SECRET' })
  @IsHttpUrl()
  private walletUrl?: string;

  @From('BACCARAT_WALLET_SECRET', { neededWith: 'BACCARAT_WALLET_URL' })
  @IsReadBy(walletSecrets)
  private walletSecret?: string;

  @From('BACCARAT_WALLET_TIMEOUT_MS') @IsWholeNumber(1, 60_000) walletTimeoutMs = 5000;

  /** Any that are missing are generated, on the embedded database only. */
  get keys(): Partial<AccessKeys> {
    return { operatorKeys: this.operatorKeys, auditorKeys: this.auditorKeys, masterKey: this.masterKey };
  }

  get wallet(): WalletSettings | null {
    const { walletUrl: url, walletSecret: secret, walletTimeoutMs: timeoutMs } = this;
    return url && secret ? { url, secret, timeoutMs } : null;
  }
}

/** A blank variable counts as unset. Throws one error that names every bad setting. */
export function readSettings(environment: Environment): Settings {
  const texts = [...VARIABLES.values()].map((name) => [name, environment[name]?.trim() || undefined]);
  const settings = plainToInstance(Settings, Object.fromEntries(texts) as Environment, {
    exposeDefaultValues: true,
  });
  const problems = validateSync(settings, { stopAtFirstError: true }).flatMap(
    ({ property, constraints = {} }) =>
      Object.values(constraints).map((message) => `${VARIABLES.get(property) ?? property} ${message}.`),
  );
  problems.push(...findMisspeltVariables(environment, [...VARIABLES.values()]));

  const lists = [settings.keys.operatorKeys, settings.keys.auditorKeys].filter((list) => Array.isArray(list));
  const keys = lists.flat().map(({ key }) => key);
  if (new Set(keys).size < keys.length) {
    problems.push('BACCARAT_OPERATOR_KEY and BACCARAT_AUDITOR_KEY must not hold the same key twice.');
  }
  if (settings.failover === 'synchronous' && !settings.databaseUrl)
    problems.push('BACCARAT_FAILOVER=synchronous needs DATABASE_URL: the embedded database has no standby.');
  if (problems.length > 0) throw new Error(problems.join('\n'));
  return Object.assign(settings, { dataDir: resolve(settings.dataDir) });
}
