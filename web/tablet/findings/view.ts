import type { Finding, FindingRef } from '../../../shared/findings/finding.ts';
import { findingNamed, findingRow, latestFinding } from '../../../shared/findings/rows.ts';
import type { SyncState } from '../../view/answer-view.ts';
import type { Mirror } from '../../view/mirror.ts';
import { ROUND_KINDS } from '../../view/rebase.ts';

/** What the server has yet to hear of a finding: that it exists, or that it is worse. */
export type Untold = 'new' | 'worsened';

const UNTOLD: Record<string, Untold> = { 'finding.opened': 'new', 'finding.worsened': 'worsened' };

export interface FindingsView {
  byId: ReadonlyMap<string, Finding>;
  /** In no order, since a round needs none. A list sorts them with `worstFindingsFirst`. */
  open: Finding[];
  /** By finding. */
  untold: Map<string, Untold>;
  named(id: string): Finding | undefined;
  latestOn(check: FindingRef['check']): Finding | undefined;
  /** Of the request behind one of a finding's entries. */
  stateOf(requestId: string): SyncState;
}

/** Every check on screen asks after every tap, so a view is kept until a finding changes. */
const views = new WeakMap<FindingsView['byId'], FindingsView>();

export function viewFindings(mirror: Mirror): FindingsView {
  const { rows, events } = mirror.rebased(ROUND_KINDS);
  const byId = rows.all(findingRow);
  const known = views.get(byId);
  if (known) return known;

  const unsent = events.filter(({ entry }) => !entry.receipt);
  const untold = new Map<string, Untold>();
  for (const { type, subject } of unsent) {
    const news = untold.get(subject) ?? UNTOLD[type];
    if (news && !byId.get(subject)?.closed) untold.set(subject, news);
  }
  const view: FindingsView = {
    byId,
    open: [...byId.values()].filter(({ closed }) => !closed),
    untold,
    named: (id) => findingNamed(rows, id),
    latestOn: (check) => latestFinding(rows, check),
    stateOf(requestId) {
      const event = unsent.find(({ entry }) => entry.request.requestId === requestId);
      return event ? mirror.stateOf(event.entry) : 'confirmed';
    },
  };
  views.set(byId, view);
  return view;
}
