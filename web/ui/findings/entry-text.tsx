import type { ReactNode } from 'react';
import { sameValue, type Value } from '../../../shared/checklists/value.ts';
import type { Correction, Finding, FindingEntry } from '../../../shared/findings/finding.ts';
import type { FindingDetails } from '../../../shared/handover/finding-line.ts';
import { amountText, replacementText } from '../../../shared/readings/use-text.ts';
import { dateText } from '../../../shared/time.ts';
import { useValueText } from '../answer-text.ts';
import { Notice } from '../notice.tsx';
import { useWords } from '../words.ts';

const DEEDS = {
  report: 'findings.didReport',
  comment: 'term.comment',
  acknowledge: 'findings.didAcknowledge',
  close: 'findings.didClose',
  reopen: 'findings.didReopen',
  send: 'findings.didSend',
} as const;

function useAmountText(): (value: Value, unit: string | undefined, decimals?: number) => string {
  const valueText = useValueText();
  return (value, unit, decimals) => {
    const text = valueText(value, undefined, decimals);
    return unit && value && 'reading' in value ? `${text} ${unit}` : text;
  };
}

type Seen = NonNullable<FindingDetails['last']>;

function useSeenText(): (seen: Seen) => string {
  const t = useWords();
  const amount = useAmountText();
  return (seen) => {
    if (seen.abnormal.startsWith('rate_') && seen.use?.perDay !== undefined)
      return `${t('meter.aDay', { amount: amountText(seen.use.perDay, seen.unit) })} · ${t(`abnormal.${seen.abnormal}`)}`;
    return seen.abnormal === 'failed'
      ? t('abnormal.failed')
      : `${amount(seen.value, seen.unit, seen.decimals)} · ${t(`abnormal.${seen.abnormal}`)}`;
  };
}

/** Says in a line what an entry is, such as "62 psi · Too high". */
export function useEntryText(): (entry: FindingEntry) => string {
  const t = useWords();
  const amount = useAmountText();
  const seenText = useSeenText();
  return (entry) => {
    switch (entry.kind) {
      case 'sighting':
        return seenText(entry);
      case 'correction':
        if (entry.replaced && sameValue(entry.from, entry.to))
          return replacementText(entry.replaced, t);
        if (sameValue(entry.from, entry.to))
          return t(entry.leaves ? 'findings.limitChanged' : 'findings.limitMoved');
        return t(entry.leaves ? `findings.didChange.${entry.leaves}` : 'findings.didCorrect', {
          from: amount(entry.from, entry.unit),
          to: amount(entry.to, entry.unit),
        });
      case 'rate':
        return t(entry.severity ? `findings.didRate.${entry.severity}` : 'findings.severity');
      case 'assign':
        return entry.assignee
          ? t('findings.assignedTo', { name: entry.assignee })
          : t('findings.didUnassign');
      case 'set_due':
        return entry.due
          ? t('findings.dueOn', { day: dateText(entry.due, t.language) })
          : t('findings.didClearDue');
      case 'link':
        return entry.workOrder
          ? t('findings.workOrderNamed', { number: entry.workOrder.number })
          : t('findings.didUnlink');
      default:
        return t(entry.overtaken ? 'findings.didCloseTooSoon' : DEEDS[entry.kind]);
    }
  };
}

type Summarised = Pick<Finding, 'place' | 'timesSeen' | 'assignee'> & { sightings: Seen[] };

/** Where it is, what was last seen, how often, and who has it. */
export function useFindingSummary(): (finding: Summarised) => string {
  const t = useWords();
  const seenText = useSeenText();
  return ({ place, sightings, timesSeen, assignee }) =>
    [
      place,
      ...sightings.slice(-1).map(seenText),
      timesSeen > 1 && t('findings.timesSeen', { count: timesSeen }),
      assignee && t('findings.assignedTo', { name: assignee }),
    ]
      .filter(Boolean)
      .join(' · ');
}

export function CorrectedNotice({ correction }: { correction: Correction }): ReactNode {
  const t = useWords();
  const amount = useAmountText();
  const { from, to, unit, replaced } = correction;
  if (replaced && sameValue(from, to)) return <Notice>{replacementText(replaced, t)}</Notice>;
  return (
    <Notice>
      {sameValue(from, to)
        ? t('findings.limitMovedNotice')
        : t('findings.correctedNotice', { from: amount(from, unit), to: amount(to, unit) })}
    </Notice>
  );
}
