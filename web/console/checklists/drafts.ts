import type { ChecklistContent } from '../../../shared/checklists/checklist.ts';
import type { KeptImport } from '../../../shared/import/again/kept.ts';
import type { Machine } from '../../../shared/import/equipment/row.ts';
import type { ScheduleCells } from '../../../shared/import/schedules/cells.ts';
import type { ScheduleOffer } from '../../../shared/import/schedules/offer.ts';
import { DRAFT_PREFIX } from '../drafts.ts';
import { keepStored, readStored } from '../stored.ts';

/** Unpublished work on one checklist. It need not be valid, and it stays in this browser. */
export interface EditorDraft extends ScheduleOffer {
  /** The version that it started from; 0 for a new checklist. */
  basedOn: number;
  content: ChecklistContent;
  /** Found by an import, and saved to the register with the checklist. */
  equipment?: Machine[];
  schedules?: ScheduleCells[];
  kept?: KeptImport;
}

export function draftKey(siteId: string, checklistId: string): string {
  return `${DRAFT_PREFIX.checklist}${siteId}:${checklistId}`;
}

export function readDraft(key: string): EditorDraft | undefined {
  const draft = readStored<EditorDraft>(localStorage, key);
  return Array.isArray(draft?.content?.sections) ? draft : undefined;
}

export function keepDraft(key: string, draft: EditorDraft): boolean {
  return keepStored(localStorage, key, draft);
}

export function dropDraft(key: string): void {
  localStorage.removeItem(key);
}

/** By checklist id. */
export function draftsAt(siteId: string): Map<string, EditorDraft> {
  const prefix = draftKey(siteId, '');
  const drafts = new Map<string, EditorDraft>();
  for (const key of Object.keys(localStorage)) {
    const draft = key.startsWith(prefix) && readDraft(key);
    if (draft) drafts.set(key.slice(prefix.length), draft);
  }
  return drafts;
}
