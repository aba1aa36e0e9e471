import type { UseQueryResult } from '@tanstack/react-query';
import { useMemo } from 'react';
import { type ListedEntry, listEquipment } from '../../../shared/register/api.ts';
import { type TreeNode, treeOf } from '../../../shared/register/tree.ts';
import { useApi } from '../api.ts';

/** Not polled, since it may be large. An edit made on an old copy is refused or loses nothing. */
export function useTree(): { query: UseQueryResult<ListedEntry[]>; nodes: TreeNode[] } {
  const query = useApi(listEquipment, undefined, { still: true });
  return {
    query,
    nodes: useMemo(() => treeOf(query.data ?? []), [query.data]),
  };
}

export function pathText(entries: { name: string }[]): string {
  return entries.map(({ name }) => name).join(' › ');
}
