import type { ReactNode } from 'react';
import type { Check } from '../../../shared/checklists/checklist.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import { spellingsOf } from '../../../shared/checks/typed-number.ts';
import { usesOf } from '../../../shared/readings/use.ts';
import { perDayLimitsText, usageText } from '../../../shared/readings/use-text.ts';
import { useWords } from '../../ui/words.ts';
import { meterFields } from './meter-entry.ts';
import type { ReadingInHand } from './reading-entry.ts';
import { useCheckDraft, useController, useFromAnswers } from './round-context.ts';

interface MeterUseProps {
  check: Check;
  /** In the dock, where it follows the digits as they are typed. */
  inHand?: ReadingInHand;
}

/** A meter's use. It is worked out afresh, so that it follows a correction of an earlier reading. */
export default function MeterUse({ check, inHand }: MeterUseProps): ReactNode {
  const t = useWords();
  const { answers } = useController();
  const [spelling, other] = spellingsOf(useCheckDraft(check)?.typed ?? '');
  const saved = useFromAnswers(() => {
    const { own } = answers.meter(check);
    if (!own) return '';
    const earlier = answers.earlier(check).filter(({ atMs }) => atMs <= own.atMs);
    return usageText(usesOf([...earlier, own]).at(-1), measureOf(check), t);
  });
  if (!inHand) return <span className="muted">{saved}</span>;

  const typed = spelling !== undefined && !other && meterFields(inHand, spelling);
  const range = perDayLimitsText(check, t);
  return (
    <>
      <strong>{typed ? usageText(typed.use, measureOf(check), t) : saved}</strong>
      {range && <span>{t('round.limits', { range })}</span>}
    </>
  );
}
