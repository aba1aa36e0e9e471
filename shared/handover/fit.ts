import { fitsRequest, type Sheet } from './handover.ts';

const LISTS = ['rounds', 'outages', 'tasks', 'findings'] as const;

/**
 * Drops lines until the sheet fits in a request: notes first, then closed findings, and then from the end of whichever list
 * has most. Each list's total stays, so that the sheet counts what it leaves out.
 */
export function fitted(whole: Sheet): Sheet {
  const sheet = structuredClone(whole);
  while (!fitsRequest(sheet)) {
    const [longest] = LISTS.map((name): unknown[] => sheet[name]?.items ?? []).sort(
      (a, b) => b.length - a.length,
    );
    if (!(sheet.notes?.items.pop() ?? sheet.closed?.items.pop() ?? longest?.pop())) break;
  }
  return sheet;
}
