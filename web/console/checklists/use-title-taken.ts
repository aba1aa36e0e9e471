import { listChecklists } from '../../../shared/checklists/api.ts';
import { isSameName } from '../../../shared/names.ts';
import { useApi } from '../api.ts';

/** Whether this would newly give two checklists in use one title. A pair that exists may go on. */
export function useTitleTaken(checklistId: string, title: string): boolean {
  const all = useApi(listChecklists).data ?? [];
  const namesakes = all.filter((each) => isSameName(each.title, title));
  return (
    namesakes.some(({ retired }) => !retired) && namesakes.every(({ id }) => id !== checklistId)
  );
}
