import { MAX_CHECKS } from '../../../shared/checklists/checklist.ts';
import {
  MAX_FILE_MB,
  MAX_FILLED_ROWS,
  MAX_GRID_MB,
  MAX_UNPACKED_MB,
  type Refusal,
  type RefusalCode,
} from '../../../shared/import/refusal.ts';
import type { Words } from '../../../shared/words/words.ts';

const LIMITS: Partial<Record<RefusalCode, number>> = {
  'too-large': MAX_FILE_MB,
  'too-large-unpacked': MAX_UNPACKED_MB,
  'too-much-text': MAX_GRID_MB,
  'too-many-rows': MAX_FILLED_ROWS,
  'too-many-checks': MAX_CHECKS,
};

export function refusalText(t: Words, { code, detail }: Refusal): string {
  const text = t(`import.refusal.${code}`, { most: LIMITS[code] });
  const row = detail?.match(/^row (\d+)$/)?.[1];
  const aside = row ? t('import.refusedRow', { row }) : detail;
  return aside ? t('common.aside', { text, aside }) : text;
}
