import { Problem } from '../../shared/api/problems.ts';
import type { Receipt } from '../../shared/sync/receipt.ts';
import { Unreachable } from '../api/call.ts';
import { useWords } from './words.ts';

/** Words a failed call for the person who made it. */
export function useErrorText(): (error: unknown) => string {
  const t = useWords();
  return (error) => {
    if (error instanceof Unreachable) return t('error.unreachable');
    const detail = error instanceof Error ? error.message : String(error);
    const known = error instanceof Problem ? t.ifAny(`problem.${error.code}`) : undefined;
    return known ?? t('error.other', { detail });
  };
}

export function useRejectionText(): (receipt: Receipt) => string {
  const t = useWords();
  return ({ reason, detail }) => t.ifAny(`rejection.${reason}`) ?? detail ?? '';
}
