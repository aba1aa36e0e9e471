import type { Check } from '../../shared/checklists/checklist.ts';
import type { Value } from '../../shared/checklists/value.ts';
import { valueText } from '../../shared/checklists/value-text.ts';
import { useWords } from './words.ts';

export function useValueText(): (value: Value, check?: Check, decimals?: number) => string {
  const t = useWords();
  return (value, check, decimals) => valueText(value, check, t, decimals);
}
