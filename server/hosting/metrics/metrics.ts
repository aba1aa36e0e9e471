import type { RequestListener } from 'node:http';
import { and, eq, isNull, sql } from 'drizzle-orm';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Storage } from '../../../shared/storage/status.ts';
import { sites } from '../../core/sites/tables.ts';
import { devices } from '../../features/devices/tables.ts';
import type { Db } from '../../platform/database.ts';
import type { Tls } from '../tls/terminate.ts';
import type { Handled } from './observe.ts';
import { storageGauges } from './storage-gauges.ts';

export interface Metrics {
  count(request: Handled): void;
  /** Answers a scrape. It has a port of its own, so that no proxy rule can expose it by accident. */
  handle: RequestListener;
}

function readSites(
  db: Db,
): Promise<{ id: string; events: number; unsent: number; heardAtMs: number }[]> {
  const inUse = and(
    eq(devices.siteId, sites.id),
    isNull(devices.revokedAtMs),
    eq(devices.parked, false),
  );
  return db
    .select({
      id: sites.id,
      events: sites.headSeq,
      unsent: sql`coalesce(sum(${devices.unsent}), 0)`.mapWith(Number),
      heardAtMs: sql`min(coalesce(${devices.lastHeardAtMs}, ${devices.enrolledAtMs}))`.mapWith(
        Number,
      ),
    })
    .from(sites)
    .leftJoin(devices, inUse)
    .groupBy(sites.id);
}

export function createMetrics(
  db: Db,
  tls: Tls | undefined,
  measure: () => Promise<Storage>,
): Metrics {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `shiftcheck_${name}`, help, labelNames, registers: [registry] });

  const durations = new Histogram({
    name: 'shiftcheck_http_request_duration_seconds',
    help: 'Time to answer a request',
    labelNames: ['method', 'route', 'status'],
    registers: [registry],
  });
  const databaseUp = gauge('database_up', 'Whether the database answered this scrape');
  const events = gauge('log_events', "Events in a site's log", 'site');
  const unsent = gauge(
    'unsent_requests',
    'Requests that tablets still held when last heard',
    'site',
  );
  const silence = gauge(
    'longest_silence_seconds',
    'Time since the quietest tablet in use was heard',
    'site',
  );
  const expiry = gauge(
    'certificate_expiry_timestamp_seconds',
    'When the served certificate expires',
  );
  if (!tls) expiry.remove();
  const showStorage = storageGauges(gauge);

  async function scrape(): Promise<string> {
    const rows = await readSites(db).catch(() => undefined);
    databaseUp.set(rows ? 1 : 0);
    for (const bySite of [events, unsent, silence]) bySite.reset();
    for (const row of rows ?? []) {
      events.labels(row.id).set(row.events);
      unsent.labels(row.id).set(row.unsent);
      if (row.heardAtMs) silence.labels(row.id).set((Date.now() - row.heardAtMs) / 1000);
    }
    if (tls) expiry.set(tls.expiresAtMs() / 1000);
    showStorage(await measure().catch(() => undefined));
    return registry.metrics();
  }

  return {
    count: ({ method, route, status, durationMs }) =>
      durations.observe({ method, route, status }, durationMs / 1000),
    async handle(request, response) {
      if (request.url !== '/metrics') return void response.writeHead(404).end();
      response.setHeader('Content-Type', registry.contentType).end(await scrape());
    },
  };
}
