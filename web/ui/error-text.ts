import { Problem } from '../../shared/api/problems.ts';
import type { Receipt } from '../../shared/sync/receipt.ts';
import type { Words } from '../../shared/words/words.ts';
import { Unreachable } from '../api/call.ts';
import { useWords } from './words.ts';

/** Words a failed call for the person who made it. */
export function errorText(t: Words, error: unknown): string {
  if (error instanceof Unreachable) return t('error.unreachable');
  const detail = error instanceof Error ? error.message : String(error);
  if (error instanceof Problem) return t(`problem.${error.code}`, { detail });
  return t('error.other', { detail });
}

export function useErrorText(): (error: unknown) => string {
  const t = useWords();
  return (error) => errorText(t, error);
}

export function useRejectionText(): (receipt: Receipt) => string {
  const t = useWords();
  return ({ reason, detail }) => t.ifAny(`rejection.${reason}`) ?? detail ?? '';
}
