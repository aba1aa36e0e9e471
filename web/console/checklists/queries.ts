import type { UseQueryResult } from '@tanstack/react-query';
import { useParams } from 'wouter';
import {
  type Checklist,
  getChecklistVersion,
  listChecklists,
} from '../../../shared/checklists/api.ts';
import type { ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { offerQuery, type ScheduleOffer } from '../../../shared/import/schedules/offer.ts';
import { useApi } from '../api.ts';

export function useChecklistId(): string {
  return useParams<{ checklistId: string }>().checklistId;
}

/** Kept up to date. Null for a checklist that was never published. */
export function useChecklist(id: string): { data: Checklist | null | undefined; error: unknown } {
  const { data, error } = useApi(listChecklists);
  return { data: data && (data.find((checklist) => checklist.id === id) ?? null), error };
}

/** A version never changes, so it is not polled. Nothing is read until `version` is 1 or more. */
export function useVersion(checklistId: string, version = 0): UseQueryResult<ChecklistVersion> {
  const input = { params: { checklistId }, query: { version } };
  return useApi(getChecklistVersion, input, { still: true, enabled: version > 0 });
}

export function useLatestVersion(
  checklistId: string,
  enabled = true,
): UseQueryResult<ChecklistVersion> {
  return useApi(getChecklistVersion, { params: { checklistId } }, { still: true, enabled });
}

/** A checklist's page, saying that it was just published and offering these times as its schedule. */
export function publishedPath({ id, version }: ChecklistVersion, offer: ScheduleOffer): string {
  return `/checklists/${id}?published=${version}${offerQuery(offer)}`;
}
