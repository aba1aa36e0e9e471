import { useMemo } from 'react';
import { type Describe, describeIn } from '../../../shared/checklists/describe.ts';
import { useWords } from '../../ui/words.ts';

export function useDescribe(): Describe {
  const t = useWords();
  return useMemo(() => describeIn(t), [t]);
}
