import { answerKey } from '../../shared/answers/answer.ts';
import type { RoundRef } from '../../shared/answers/round-ref.ts';
import { checkName } from '../../shared/checklists/checklist.ts';
import { dependentsOf } from '../../shared/checklists/formulas/links.ts';
import { placesByCheck, type Sections } from '../../shared/checklists/places.ts';
import { measureOf, verdictOn } from '../../shared/checklists/value.ts';
import { matchKey } from '../../shared/equipment/equipment.ts';
import { kindOf, type SyncRequest } from '../../shared/protocol/request.ts';
import type { Link } from '../store/database.ts';
import type { Entry } from '../store/entry.ts';
import { type Glimpse, glimpseUnsent, readUnsent } from '../store/outbox.ts';
import type { Store } from '../store/store.ts';
import { readChecklistVersion } from '../store/versions.ts';
import { DerivedAlarms, type Input } from './derived-alarms.ts';
import { isUrgent, type Outline, urgentOrder } from './urgent-order.ts';

/** More than a small call holds. */
const READ_AHEAD = 60;

function versionOf({ checklistId, checklistVersion, checklistDigest }: RoundRef): string {
  return `${checklistId}/${checklistVersion}/${checklistDigest}`;
}

function topicsOf(
  request: SyncRequest,
  checklist: Sections | undefined,
): Omit<Outline, 'position' | 'resent'> {
  const { kind, body, requestId } = request;
  const { urgent = false, topics } = kindOf(kind) ?? {};
  const about = topics?.(body, requestId);
  if (kind !== 'confirm') return { alarming: urgent, ...about };

  const { round, checkId, value } = body;
  const check = checklist && placesByCheck(checklist).get(checkId)?.check;
  // A Fail needs no checklist, which a tablet lacks while its replica is being rebuilt.
  const { abnormal, critical } = verdictOn(check, value, body);
  return {
    alarming: abnormal !== undefined,
    critical,
    meter: check && measureOf(check)?.meter ? matchKey(checkName(check)) : undefined,
    answer: answerKey(round.id, checkId),
    ...about,
  };
}

/**
 * The requests that go ahead of a backlog (T7). It looks at each request once, and at the whole
 * outbox again only when an urgent one has been added.
 */
export class UrgentQueue {
  readonly #store: Store;
  readonly #checklists = new Map<string, Sections>();
  readonly #derived: DerivedAlarms;
  #seen = { deviceId: '', position: 0 };
  #order: number[] = [];

  constructor(store: Store) {
    this.#store = store;
    this.#derived = new DerivedAlarms(store);
  }

  async holdsUrgent(entries: Glimpse[]): Promise<boolean> {
    return (await this.#outline(entries)).some(isUrgent);
  }

  /** For when older work has been put back in the outbox. */
  forget(): void {
    this.#seen.deviceId = '';
  }

  /** The next few in their order, of those that still wait and that `canGo`. */
  async next(link: Link, canGo: (entry: Entry) => boolean): Promise<Entry[]> {
    await this.#catchUp(link);
    while (this.#order.length > 0) {
      const entries = await readUnsent(this.#store, this.#order.slice(0, READ_AHEAD));
      const ready = entries.filter(canGo);
      this.#order.splice(0, READ_AHEAD, ...ready.map(({ position }) => position));
      if (ready.length > 0) return ready;
    }
    return [];
  }

  async #catchUp({ deviceId, siteId }: Link): Promise<void> {
    const after = this.#seen.deviceId === deviceId ? this.#seen.position : 0;
    const added = await this.#scan(siteId, after);
    if (added.some(isUrgent))
      this.#order = urgentOrder(after === 0 ? added : await this.#scan(siteId, 0));
    this.#seen = { deviceId, position: added.at(-1)?.position ?? after };
  }

  async #scan(siteId: string, after: number): Promise<Outline[]> {
    const pages: Outline[][] = [];
    for await (const page of glimpseUnsent(this.#store, siteId, after))
      pages.push(await this.#outline(page));
    return pages.flat();
  }

  async #outline(entries: Glimpse[]): Promise<Outline[]> {
    const tried = new Set<string>();
    const outlines: Outline[] = [];
    const inputs: Input[] = [];
    for (const { position, resent, request } of entries) {
      try {
        const ref = request.kind === 'confirm' ? request.body.round : undefined;
        const version = ref ? versionOf(ref) : '';
        if (ref && !this.#checklists.has(version) && !tried.has(version)) {
          tried.add(version);
          const checklist = await readChecklistVersion(this.#store, ref);
          if (checklist) this.#checklists.set(version, checklist);
        }
        const checklist = this.#checklists.get(version);
        outlines.push({ position, resent: !!resent, ...topicsOf(request, checklist) });
        const { kind, body, requestId } = request;
        if (kind === 'confirm' && checklist && dependentsOf(checklist, body.checkId).length > 0)
          inputs.push({ position, requestId, body, checklist });
      } catch {
        // A damaged record or row. The request is not urgent, and is sent or set aside in order.
      }
    }
    if (inputs.length === 0) return outlines;
    // If a row is damaged, these are sent in order too.
    const threads = await this.#derived.threadsOf(inputs).catch(() => undefined);
    return outlines.map((each) => ({ ...each, derived: threads?.get(each.position) }));
  }
}
