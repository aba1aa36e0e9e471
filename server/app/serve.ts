import type { RequestListener } from 'node:http';
import type { BlockList } from 'node:net';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import type { Logger } from 'pino';
import { PING_PATH } from '../../shared/sync/ping.ts';
import type { AppDeps } from '../core/api/route.ts';
import { spaceAt } from '../hosting/cluster/disk.ts';
import { watchForFrozenPeers } from '../hosting/cluster/frozen-peers.ts';
import { type Reach, redirectPlainHttp } from '../hosting/connect/reach.ts';
import { connectGuide } from '../hosting/connect/routes.ts';
import {
  type DatabaseSettings,
  type OpenDatabase,
  openDatabase,
} from '../hosting/database/open-database.ts';
import { createMetrics } from '../hosting/metrics/metrics.ts';
import { observeRequests } from '../hosting/metrics/observe.ts';
import { type StorageWatch, watchStorage } from '../hosting/storage/watch.ts';
import { callerAddress } from '../hosting/tls/address.ts';
import { type HttpsSettings, openCertificates } from '../hosting/tls/certificates.ts';
import { type Place, startListener } from '../hosting/tls/listener.ts';
import { createDeps } from '../platform/deps.ts';
import type { Connection } from '../platform/http/connection.ts';
import { createLogger } from '../platform/logger.ts';
import { followProxySettings } from '../platform/outgoing-proxy.ts';
import { PACKAGE_ROOT } from '../platform/package-root.ts';
import { startTimedWork } from '../platform/timed-work.ts';
import { createApp } from './app.ts';
import { createAppDeps } from './deps.ts';
import { tryAllRejectedAgain } from './sync/try-again.ts';
import { TIMED_WORK } from './timed-work.ts';

export interface ServeSettings extends DatabaseSettings, Place {
  https: HttpsSettings | undefined;
  publicOrigin: string | undefined;
  trustedProxies: BlockList | undefined;
  oidc: AppDeps['settings']['oidc'];
  logLevel: string;
  metrics: Place | undefined;
  copyTo: string | undefined;
  /** For dumps, where `databaseUrl` leads to a connection pooler. */
  copyDatabaseUrl: string | undefined;
}

export interface Running {
  reach: Reach;
  /** This process's own address. Behind a proxy it is not the one that people use. */
  localUrl: string;
  deps: AppDeps;
  storage: StorageWatch;
  stop(): Promise<void>;
}

type Stop = () => Promise<void>;
type Ready = { app: Hono; reach: Reach };

function requestHandler(settings: ServeSettings, ready: Promise<Ready>): RequestListener {
  return getRequestListener(async (request, bindings) => {
    const { socket, url } = bindings.incoming;
    // Ahead of the app, whose headers alone would take an eighth of a second at 50 kbit/s.
    if (url === PING_PATH) return new Response(null, { status: 204 });
    const forwardedFor = request.headers.get('x-forwarded-for');
    const address = callerAddress(
      socket.remoteAddress ?? '',
      forwardedFor,
      settings.trustedProxies,
    );
    const { app, reach } = await ready;
    const redirect =
      settings.https && !('encrypted' in socket) && redirectPlainHttp(reach, request);
    return redirect || app.fetch(request, { ...bindings, address } satisfies Connection);
  });
}

/** Adds to `stops` as it goes, so that a start which fails halfway can be undone. */
async function startParts(
  settings: ServeSettings,
  database: OpenDatabase,
  storage: StorageWatch,
  logger: Logger,
  stops: Stop[],
): Promise<Omit<Running, 'stop'>> {
  const { db } = database;
  const { https } = settings;
  const certificates = https && (await openCertificates(db, https));
  // The app needs its own address, and port 0 has none until it listens.
  let open: (ready: Ready) => void = () => {};
  const handle = requestHandler(settings, new Promise((resolve) => (open = resolve)));
  const listener = await startListener(settings, handle, logger, certificates);
  stops.push(listener.stop);

  const local = new URL(`${https ? `https://${https.host}` : 'http://localhost'}:${listener.port}`);
  const { origin, hostname } = new URL(settings.publicOrigin ?? local);
  // Under another name, tablets meet the proxy's certificate and never ours.
  const reach = {
    origin,
    authority: hostname === https?.host ? certificates?.authority : undefined,
  };

  const metrics = settings.metrics && createMetrics(db, listener.tls, storage.measure);
  const scraped =
    settings.metrics && metrics && (await startListener(settings.metrics, metrics.handle, logger));
  if (scraped) stops.push(scraped.stop);

  const freeBytes = database.adminUrl
    ? async (): Promise<number> => (await spaceAt(settings.dataDir)).freeBytes
    : undefined;
  const deps = await createAppDeps(db, logger, origin, settings.oidc, freeBytes);
  await tryAllRejectedAgain(deps);
  const additions = {
    observe: observeRequests(logger, metrics?.count),
    guide: connectGuide(reach),
  };
  open({ app: createApp(deps, join(PACKAGE_ROOT, 'dist/web'), additions), reach });

  stops.push(startTimedWork(deps, TIMED_WORK));
  logger.info({ origin, port: listener.port, metricsPort: scraped?.port }, 'listening');
  return { reach, localUrl: local.origin, deps, storage };
}

export async function serve(settings: ServeSettings): Promise<Running> {
  // On a large machine V8 lets garbage grow to four times what is in use before it collects.
  setFlagsFromString('--heap-growing-percent=50');
  await followProxySettings();
  const logger = createLogger(settings.logLevel);
  const database = await openDatabase(settings);
  const stops: Stop[] = [watchForFrozenPeers(database.url, logger)];
  let storage: StorageWatch | undefined;
  async function stop(): Promise<void> {
    await Promise.all(stops.map((stopPart) => stopPart()));
    // After the last request, so that the copy gets it.
    await storage?.stop();
    await database.close();
  }

  try {
    const { dataDir, copyTo, copyDatabaseUrl: url = database.url } = settings;
    const { db, adminUrl } = database;
    storage = await watchStorage(createDeps(db, logger), { dataDir, copyTo, url, adminUrl });
    const started = await startParts(settings, database, storage, logger, stops);
    return {
      ...started,
      stop() {
        logger.info('stopping');
        return stop();
      },
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
