import { found } from '../../server/core/api/route.ts';
import type { ChecklistContent } from '../../shared/checklists/checklist.ts';
import { settle } from '../../shared/import/draft/settle.ts';
import { draftOf } from '../../shared/import/testing/drafts.ts';

export const BOILER = [
  'Section|Check|Type|Unit|Min|Max|Critical max|Formula',
  'Boiler|Flow||°C||||',
  'Boiler|Return||°C||||',
  'Boiler|Delta T||K|5|20|40|[Flow] - [Return]',
  'Boiler|Flue||°C||below [Flow] + 100|250|',
  'Boiler|Ratio||||||[Flow] / [Delta T]',
  'Boiler|Firing|status|||||',
];

export function contentOf(rows: string[]): ChecklistContent {
  return found(settle(draftOf(rows)).data);
}
