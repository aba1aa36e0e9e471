import { hash } from 'node:crypto';
import type { LogEvent } from '../../server/core/log/tables.ts';
import type { Endpoint, ResultOf } from '../../shared/api/endpoint.ts';
import { Problem } from '../../shared/api/problems.ts';
import type { Intent } from '../../shared/protocol/request.ts';
import { type CallInput, call, Unreachable } from '../../web/api/call.ts';
import type { Photo } from '../../web/store/photos.ts';
import { Environment } from './environment.ts';
import type { Feature } from './feature.ts';
import { short } from './invariant.ts';
import { Network } from './network.ts';
import type { Reply } from './seams.ts';
import { SimServer } from './server.ts';
import type { SimRequest, SimTablet } from './tablet.ts';

/** One run's site, with everything that acts on it. */
export class World extends Environment {
  readonly server: SimServer = new SimServer(this);
  readonly tablets: SimTablet[] = [];
  readonly features: Feature[] = [];
  readonly operatorIds: string[] = [];
  /** Every request that has been made, by its id. */
  readonly requests = new Map<string, SimRequest>();
  /** Rounds that have left the tablets' working set at any time. */
  readonly archived = new Set<string>();
  readonly checklistId = this.random.id('checklist');
  readonly scheduleId = this.random.id('schedule');
  readonly #consoleFetch = new Network(this).fetchFor({ name: 'console' });

  newRequest(intent: Intent, tablet?: SimTablet): SimRequest {
    const request = {
      requestId: this.random.id('request'),
      intent,
      tablet,
      outcomes: new Set<string>(),
      atMs: this.nowMs,
    };
    this.requests.set(request.requestId, request);
    this.debug(
      `${tablet?.name ?? 'console'} makes ${short(request.requestId)}: ${JSON.stringify(intent)}`,
    );
    return request;
  }

  /** Give it to `tablet.tap`. A large one goes in parts on a link that has been seen to be weak. */
  newPhoto(): Photo {
    const noise = this.random.id('photo').repeat(this.random.chance('large photo', 0.33) ? 150 : 1);
    const jpeg = new Uint8Array([0xff, 0xd8, 0xff, ...Buffer.from(noise)]);
    return { sha256: hash('sha256', jpeg), jpeg: jpeg.buffer, createdAtMs: this.nowMs };
  }

  requestsOf(tablet: SimTablet): SimRequest[] {
    return [...this.requests.values()].filter((request) => request.tablet === tablet);
  }

  /** A supervisor's call. It gives undefined if it was lost, or overtaken by other events. */
  console<E extends Endpoint>(endpoint: E, input?: CallInput<E>): Promise<ResultOf<E> | undefined> {
    const params = { siteId: this.siteId, ...input?.params } as CallInput<E>['params'];
    return call(endpoint, { ...input, params, fetch: this.#consoleFetch }).catch((error) => {
      const overtaken = ['server_fault', 'not_found', 'stale', 'taken'];
      if (error instanceof Problem ? overtaken.includes(error.code) : error instanceof Unreachable)
        return undefined;
      throw error;
    });
  }

  /** The request as the console would send it, in the supervisor's name. */
  consoleRequest({ requestId, intent }: SimRequest): object {
    return { ...intent, requestId, schema: 1, operatorId: null, createdAtMs: this.nowMs };
  }

  logged(event: LogEvent): void {
    const { seq, type, subject, requestId, outcome } = event;
    this.debug(`log ${seq} ${type} ${short(requestId ?? subject)} ${outcome ?? ''}`);
    if (requestId && outcome) this.requests.get(requestId)?.outcomes.add(outcome);
    this.#tell((feature) => feature.onEvent?.(event));
  }

  replied(reply: Reply): void {
    this.#tell((feature) => feature.onReply?.(reply));
  }

  screenChanged(tablet: SimTablet): void {
    const { screen } = tablet;
    if (screen) this.#tell((feature) => feature.checkScreen?.(tablet, screen));
  }

  async checkServer(): Promise<void> {
    for (const feature of this.features) await feature.checkServer?.();
  }

  /** These are called from inside production code, which must not see what they throw. */
  #tell(hook: (feature: Feature) => void): void {
    try {
      this.features.forEach(hook);
    } catch (error) {
      this.scheduler.fail(error);
    }
  }
}
