import { isCause, type KnownFault } from '../../../shared/api/causes.ts';
import { Problem } from '../../../shared/api/problems.ts';
import type { Words } from '../../../shared/words/words.ts';
import { errorText } from '../../ui/error-text.ts';
import { fieldLabel } from './field-label.ts';

/** A refusal that may be the work of the user's own earlier try, whose reply never came. */
export class AfterLostReply extends Error {
  declare readonly cause: Problem;
}

/** "Email: type a whole address, such as name@example.com." */
export function faultText(
  t: Words,
  label: string | undefined,
  { cause, limit = 0 }: KnownFault,
): string {
  const text = t(`cause.${cause}`, { limit });
  return label ? t('common.labelled', { label, text }) : text;
}

/** Words any failure in the console. */
export function problemText(t: Words, error: unknown): string {
  if (error instanceof AfterLostReply) {
    const { cause } = error;
    const lost = t('error.replyLost');
    return cause.code === 'stale' ? lost : `${problemText(t, cause)} ${lost}`;
  }
  const fault = error instanceof Problem ? error.fault : undefined;
  if (!fault || !isCause(fault.cause)) return errorText(t, error);
  const label = fault.field && (fieldLabel(t, fault.field) ?? fault.field);
  return faultText(t, label, { ...fault, cause: fault.cause });
}
