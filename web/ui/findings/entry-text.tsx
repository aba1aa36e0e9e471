import type { ReactNode } from 'react';
import type { Value } from '../../../shared/checklists/value.ts';
import type { Correction, Finding, FindingEntry } from '../../../shared/findings/finding.ts';
import { useAnswerStrings, useValueText } from '../answer-text.ts';
import { Notice } from '../notice.tsx';
import { useFindingStrings } from './strings.ts';

const DEEDS = {
  report: 'didReport',
  comment: 'didComment',
  acknowledge: 'didAcknowledge',
  close: 'didClose',
  reopen: 'didReopen',
} as const;

function useAmountText(): (value: Value, unit: string | undefined, decimals?: number) => string {
  const valueText = useValueText();
  return (value, unit, decimals) => {
    const text = valueText(value, undefined, decimals);
    return unit && value && 'reading' in value ? `${text} ${unit}` : text;
  };
}

/** Says in a line what an entry is, such as "62 psi · Too high". */
export function useEntryText(): (entry: FindingEntry) => string {
  const t = useFindingStrings();
  const answerWord = useAnswerStrings();
  const amount = useAmountText();
  return (entry) => {
    switch (entry.kind) {
      case 'sighting':
        return entry.abnormal === 'failed'
          ? answerWord('failed')
          : `${amount(entry.value, entry.unit, entry.decimals)} · ${answerWord(entry.abnormal)}`;
      case 'correction':
        return t('didCorrect', {
          from: amount(entry.from, entry.unit),
          to: amount(entry.to, entry.unit),
        });
      case 'rate':
        return t('didRate', { severity: entry.severity && t(entry.severity) });
      case 'assign':
        return entry.assignee ? t('assignedTo', { name: entry.assignee }) : t('didUnassign');
      default:
        return t(entry.overtaken ? 'didCloseTooSoon' : DEEDS[entry.kind]);
    }
  };
}

/** Where it is, what was last seen, how often, and who has it. */
export function useFindingSummary(): (finding: Finding) => string {
  const t = useFindingStrings();
  const entryText = useEntryText();
  return ({ place, sightings, timesSeen, assignee }) =>
    [
      place,
      ...sightings.slice(-1).map(entryText),
      timesSeen > 1 && t('timesSeen', { count: timesSeen }),
      assignee && t('assignedTo', { name: assignee }),
    ]
      .filter(Boolean)
      .join(' · ');
}

export function CorrectedNotice({ correction }: { correction: Correction }): ReactNode {
  const t = useFindingStrings();
  const amount = useAmountText();
  const { from, to, unit } = correction;
  return (
    <Notice>{t('correctedNotice', { from: amount(from, unit), to: amount(to, unit) })}</Notice>
  );
}
