import type { LogEvent } from '../../server/core/log/tables.ts';
import type { Db } from '../../server/platform/database.ts';
import type { Fetch } from '../../web/api/call.ts';
import type { Store } from '../../web/store/store.ts';

export interface ServerCall {
  siteId: string;
  path: string;
  init: RequestInit;
}

export interface Reply {
  status: number;
  text: string;
}

/** What the simulator gives a tablet's page or worker. */
export interface TabletParts {
  store: Store;
  fetch: Fetch;
}

/**
 * Makes the product behave as it would under a simpler rule, by wrapping the parts that the
 * simulator gives it. This shows that the simulator can fail.
 */
export interface BrokenRule {
  /** The invariant that should catch it. */
  caughtBy: string;
  /** For a case too rare to be met by chance: seeds then use only these actions. */
  actions?: string[];
  tablet?(parts: TabletParts): TabletParts;
  /** Wraps the work of each transaction in which the server writes. */
  write?<T>(tx: Db, work: () => Promise<T>, call: ServerCall): Promise<T>;
  /** Gives a reply to send in place of the server's, or undefined. */
  reply?(reply: Reply, call: ServerCall, log: LogEvent[]): Reply | undefined;
}
