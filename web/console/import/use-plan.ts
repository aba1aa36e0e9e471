import { skipToken, useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { useSearchParams } from 'wouter';
import { type Checklist, getChecklistVersion } from '../../../shared/checklists/api.ts';
import { type ChecklistContent, contentOf } from '../../../shared/checklists/checklist.ts';
import { getKeptImport, listKeptImports } from '../../../shared/import/again/api.ts';
import {
  type NextImport,
  nextImport,
  type Previous,
  type Reading,
} from '../../../shared/import/again/next-import.ts';
import { type Preview, previewOf } from '../../../shared/import/again/preview.ts';
import { call } from '../../api/call.ts';
import { useSite } from '../api.ts';
import { type Mending, useMending } from '../checklists/quiet/use-mending.ts';
import { importKey } from './use-kept-import.ts';

type Loaded = Previous & { checklistId: string; version: number };

async function loadPrevious(siteId: string, target: Checklist): Promise<Loaded> {
  const params = { siteId, checklistId: target.id };
  const [version, samples] = await Promise.all([
    call(getChecklistVersion, { params, query: { version: target.latestVersion } }),
    call(listKeptImports, { params: { siteId } }),
  ]);
  const isKept = samples.some(({ checklistId }) => checklistId === target.id);
  const kept = isKept ? await call(getKeptImport, { params }) : undefined;
  return { checklistId: target.id, version: version.version, content: contentOf(version), kept };
}

/** Where an import is to go, and what publishing it there would do. */
export interface Plan {
  /** Undefined for a new checklist. */
  target?: Checklist;
  setTargetId(id: string): void;
  /** Its latest version, or for a moment the one before. */
  previous?: Loaded;
  /** Undefined while the target is loading, or the answers give no valid checklist. */
  next?: NextImport;
  /** It lies over `next.content`. */
  mending: Mending;
  preview?: Preview;
  /** The sheet gives the target nothing new. */
  isSame: boolean;
  error: unknown;
}

export function usePlan(
  reading: Reading | undefined,
  settled: ChecklistContent | undefined,
  checklists: Checklist[],
  firstTargetId: string | undefined,
): Plan {
  const siteId = useSite().id;
  const [targetId, setTargetId] = useState(firstTargetId);
  const target = checklists.find(({ id }) => id === targetId);
  const { data: previous, error } = useQuery({
    queryKey: [getKeptImport.path, siteId, target?.id, target?.latestVersion],
    queryFn: target ? () => loadPrevious(siteId, target) : skipToken,
    refetchOnWindowFocus: false,
    // An open review stays open while a version that has just come is fetched.
    placeholderData: (old) => (old?.checklistId === target?.id ? old : undefined),
  });
  const isReady = !target || previous !== undefined;
  // Ids are made once, so that publishing again after a lost response sends the same version.
  const next = useMemo(
    () =>
      reading && settled && isReady
        ? nextImport(reading, settled, previous, () => crypto.randomUUID())
        : undefined,
    [reading, settled, previous, isReady],
  );
  const [search] = useSearchParams();
  const mending = useMending(importKey(siteId, search), next?.content);
  const { content } = mending;
  const preview = useMemo(
    () => reading && settled && next && content && previewOf(reading.draft, settled, next, content),
    [reading, settled, next, content],
  );
  const isSame = !!next && next.content === previous?.content && !next.equipment && !next.schedules;
  return { target, setTargetId, previous, next, mending, preview, isSame, error };
}
