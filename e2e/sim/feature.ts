import type { LogEvent } from '../../server/core/log/tables.ts';
import type { Mirror } from '../../web/view/mirror.ts';
import type { Reply } from './seams.ts';
import type { SimTablet } from './tablet.ts';

export interface Action {
  /** How often it is chosen, against the other actions. */
  weight: number;
  /** Each seed leaves some faults out and triples others, so that rare mixtures come up. */
  fault?: boolean;
  /** It may await the database or a tablet's `disk`. Give anything else to `world.spawn`. */
  run(tablet: SimTablet): unknown;
}

/** What one file in features/ adds to a run: things that happen, and things that must hold. */
export interface Feature {
  actions?: Record<string, Action>;
  /** Runs before the tablets are enrolled, with no faults. It may await calls to the server. */
  setUp?(): Promise<void>;
  /** For each event as it is committed, and again if a restore brings it back. */
  onEvent?(event: LogEvent): void;
  onReply?(reply: Reply): void;
  /** Whenever a tablet's screen may have changed. */
  checkScreen?(tablet: SimTablet, screen: Mirror): void;
  /** Before each restore, and at the end. */
  checkServer?(): Promise<void> | void;
  /** What a tablet does unaided after a sync, once the faults have stopped. Others then pull its news. */
  afterLastSync?(tablet: SimTablet): Promise<void>;
  /** For each tablet, once the faults have stopped and all is at rest. */
  checkAtRest?(tablet: SimTablet, screen: Mirror): Promise<void> | void;
}
