import type { LogEvent } from '../../server/core/log/tables.ts';
import type { Endpoint, ResultOf } from '../../shared/api/endpoint.ts';
import { Problem } from '../../shared/api/problems.ts';
import type { Intent } from '../../shared/protocol/request.ts';
import { type CallInput, call, Unreachable } from '../../web/api/call.ts';
import type { Feature } from './feature.ts';
import { short } from './invariant.ts';
import { Network } from './network.ts';
import { type Reply, SimServer } from './server.ts';
import { Stage } from './stage.ts';
import type { Made, SimTablet } from './tablet.ts';

/** One seed's site, with everything that acts on it. */
export class World extends Stage {
  readonly server: SimServer = new SimServer(this);
  readonly tablets: SimTablet[] = [];
  readonly features: Feature[] = [];
  readonly operatorIds: string[] = [];
  readonly made = new Map<string, Made>();
  /** Rounds that have left the tablets' working set at any time. */
  readonly archived = new Set<string>();
  readonly checklistId = this.random.uuid();
  readonly scheduleId = this.random.uuid();
  readonly #consoleFetch = new Network(this).fetchFor({ name: 'console' });

  make(intent: Intent, tablet?: SimTablet): Made {
    const made = {
      requestId: this.random.uuid(),
      intent,
      tablet,
      outcomes: new Set<string>(),
      atMs: this.nowMs,
    };
    this.made.set(made.requestId, made);
    this.trace(
      `${tablet?.name ?? 'console'} makes ${short(made.requestId)}: ${JSON.stringify(intent)}`,
    );
    return made;
  }

  madeBy(tablet: SimTablet): Made[] {
    return [...this.made.values()].filter((made) => made.tablet === tablet);
  }

  /** A supervisor's call. It gives undefined if it was lost, or overtaken by other events. */
  console<E extends Endpoint>(endpoint: E, input?: CallInput<E>): Promise<ResultOf<E> | undefined> {
    const params = { siteId: this.siteId, ...input?.params } as CallInput<E>['params'];
    return call(endpoint, { ...input, params, fetch: this.#consoleFetch }).catch((error) => {
      const overtaken = ['server_fault', 'not_found', 'stale'];
      if (error instanceof Problem ? overtaken.includes(error.code) : error instanceof Unreachable)
        return undefined;
      throw error;
    });
  }

  /** The request as the console would send it, in the supervisor's name. */
  consoleRequest({ requestId, intent }: Made): object {
    return { ...intent, requestId, schema: 1, operatorId: null, createdAtMs: this.nowMs };
  }

  logged(event: LogEvent): void {
    const { seq, type, subject, requestId, outcome, hash } = event;
    this.trace(
      `log ${seq} ${type} ${short(requestId ?? subject)} ${outcome ?? ''} #${short(hash)}`,
    );
    if (requestId && outcome) this.made.get(requestId)?.outcomes.add(outcome);
    this.#tell((feature) => feature.onEvent?.(event));
  }

  replied(reply: Reply): void {
    this.#tell((feature) => feature.onReply?.(reply));
  }

  drawn(tablet: SimTablet): void {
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
