import 'reflect-metadata';
import type { AddressInfo } from 'node:net';
import type { ValueProvider } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { AppModule } from './app.module.js';
import { BrandOrigins } from './auth/brand-origins.js';
import { RateLimit } from './auth/rate-limit.js';
import { Loops } from './background/loops.js';
import { Settings } from './config/settings.js';
import { Database } from './database/database.js';
import { vacuumAndCheckpoint } from './database/embedded-upkeep.js';
import { restoredRefusal, wasRestored } from './database/installation.js';
import { openStorage, type Storage } from './database/storage.js';
import { addDemoData, issueDemoToken } from './demo-data.js';
import { markBrokenDownloads } from './http/broken-downloads.js';
import { Connections } from './http/connections.js';
import { ProblemFilter } from './http/problem.js';
import { servePages } from './http/serve-pages.js';
import { configureServer, createAdapter, observeRequests } from './http/server.js';
import { Logger } from './observability/logger.js';
import { Metrics } from './observability/metrics.js';
import { createDocument } from './openapi/document.js';
import { withLiveExamples } from './openapi/live-examples.js';
import { serveSwaggerUi } from './openapi/swagger-ui.js';
import { Secrets } from './secrets/secrets.js';
import { SeedSource } from './secrets/seed-vault.js';

const UPKEEP_PAUSE_MS = 10_000;

export interface Service {
  url: string;
  databaseName: string;
  /** Null unless the database is the embedded one. */
  demoToken: string | null;
  /** Finishes the requests under way, and then stops. */
  stop: () => Promise<void>;
}

async function createApp(
  settings: Settings,
  { database, secrets }: Storage,
  logger: Logger,
  overrides: ValueProvider[],
): Promise<NestFastifyApplication> {
  const metrics = new Metrics();
  const problems = new ProblemFilter(logger, metrics);
  const loops = new Loops(logger);
  if (!settings.databaseUrl) {
    const step = (): Promise<void> => vacuumAndCheckpoint(database.query);
    loops.add({ name: 'Vacuuming the embedded database', pauseMs: UPKEEP_PAUSE_MS, step });
  }
  const module = AppModule.with([
    { provide: Settings, useValue: settings },
    { provide: Secrets, useValue: secrets },
    { provide: Database, useValue: database },
    { provide: Logger, useValue: logger },
    { provide: Metrics, useValue: metrics },
    { provide: Loops, useValue: loops },
    { provide: SeedSource, useValue: new SeedSource() },
    ...overrides,
  ]);
  const options = { logger: false, bodyParser: false, abortOnError: false } as const;
  const app = await NestFactory.create<NestFastifyApplication>(
    module,
    createAdapter(problems, settings),
    options,
  );
  app.useGlobalFilters(problems);

  const fastify = app.getHttpAdapter().getInstance();
  await configureServer(fastify, settings, app.get(BrandOrigins));
  await app.get(RateLimit).register(fastify);
  observeRequests(fastify, logger, metrics);
  markBrokenDownloads(fastify, logger);
  if (settings.pages) await servePages(fastify, settings, app.get(BrandOrigins));
  serveSwaggerUi(app, createDocument(app), settings.publicUrl, (document) =>
    settings.databaseUrl ? document : withLiveExamples(database.prisma, document),
  );
  return app;
}

async function listen(app: NestFastifyApplication, { host, port }: Settings): Promise<string> {
  await app.listen({ host, port, backlog: 4096 }).catch((cause: unknown) => {
    throw new Error(`Cannot listen on HOST ${host}, PORT ${port}: ${(cause as Error).message}`, { cause });
  });
  const bound = app.getHttpServer().address() as AddressInfo;
  return `http://${host.includes(':') ? `[${host}]` : host}:${bound.port}`;
}

/** `overrides` replace providers. Tests stack a shoe that way. */
export async function startService(
  settings: Settings,
  logger: Logger,
  overrides: ValueProvider[] = [],
): Promise<Service> {
  const storage = await openStorage(settings, logger);
  const app = await createApp(settings, storage, logger, overrides);
  const connections = new Connections(app.getHttpServer(), settings.maxConnections);
  const stop = async (): Promise<void> => {
    // A connection that falls idle would otherwise be kept alive, and the server with it.
    const hangUp = setInterval(() => connections.dropIdle(), 250);
    await app.close().finally(() => clearInterval(hangUp));
    await storage.close();
  };

  try {
    await app.init();
    const isRestored = await wasRestored(storage.database.query);
    if (isRestored) logger.warn(restoredRefusal(storage.database).message);
    const isDemo = !settings.databaseUrl && !isRestored;
    if (isDemo) await addDemoData(app);
    const demoToken = isDemo ? await issueDemoToken(app) : null;
    return { url: await listen(app, settings), databaseName: storage.name, demoToken, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
