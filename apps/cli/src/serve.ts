import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { Command } from 'commander';
import type { Settings } from '#api/config/settings';
import type { Service } from '#api/main';

/** After this long, a stop cuts off the downloads that are still running. No stored data is lost by that. */
const SHUTDOWN_LIMIT_MS = 25_000;

function greeting(settings: Settings, keysFile: string, service: Service): string {
  const { demoToken } = service;
  const url = settings.publicUrl ?? service.url;
  const lines = [`baccarat-server is listening on ${service.url}`, `  Swagger UI    ${url}/docs`];
  if (settings.pages) lines.push(`  Audit page    ${url}/audit`, `  Operator page ${url}/operate`);
  if (settings.pages && demoToken) lines.push(`  Play          ${url}/#token=${demoToken}`);
  if (!settings.databaseUrl) lines.push(`  Demo keys     ${keysFile}`);
  lines.push(`Using ${service.databaseName}.`);
  if (!settings.databaseUrl)
    lines.push('It has demo tables and demo money. For production, set DATABASE_URL.');
  return `\n${lines.join('\n')}\n`;
}

async function serve(): Promise<void> {
  // The imports are late so that other commands do not load them, and a bad setting is reported before Nest loads.
  const { readEnvironment } = await import('#api/config/environment');
  const { readSettings } = await import('#api/config/settings');
  const { keysFileOf } = await import('#api/secrets/generated-keys');
  const settings = readSettings(readEnvironment());
  // On a large machine V8 would let garbage grow to four times the live heap before collecting it.
  setFlagsFromString('--heap-growing-percent=50');
  const { startService } = await import('#api/main');
  const { Logger } = await import('#api/observability/logger');
  const logger = new Logger(settings.logLevel);
  const signal = new Promise<string>((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  const exit = (code: number): Promise<never> => logger.close().then(() => process.exit(code));
  // The limit also ends a start that waits for a lock or a migration.
  void signal.then(async () => {
    await sleep(SHUTDOWN_LIMIT_MS);
    logger.warn('Stopped, and cut off the requests that were still under way');
    await exit(1);
  });

  const service = await startService(settings, logger);
  logger.info('Listening', { url: service.url });
  console.error(greeting(settings, keysFileOf(settings), service));

  logger.info('Stopping', { signal: await signal });
  await service.stop();
  logger.info('Stopped');
  await exit(0);
}

export const serveCommand = new Command('serve')
  .description('run the service, with settings from the environment or .env')
  .action(serve);
