import type { ReactNode } from 'react';
import { sameValue, type Value } from '../../../shared/checklists/value.ts';
import type {
  Action,
  Correction,
  Finding,
  FindingEntry,
} from '../../../shared/findings/finding.ts';
import {
  correctionText,
  type Limited,
  limitPassed,
} from '../../../shared/findings/reading-text.ts';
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
        return correctionText(entry, t, amount);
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

/** What someone wrote, and then who, so that a line that is cut short keeps the words. */
export function useWordText(): (action: Action) => string {
  const t = useWords();
  return ({ note, stamp }) =>
    t('findings.word', { note: note || t('findings.photoOnly'), name: stamp.by.name });
}

type Summarised = Pick<Finding, 'place' | 'timesSeen' | 'assignee' | 'corrected'> & {
  sightings: (Seen & Limited)[];
};

/** Where it is, what was last seen or what put that right, how often, and who has it. */
export function useFindingSummary(): (finding: Summarised) => string {
  const t = useWords();
  const seenText = useSeenText();
  const amount = useAmountText();
  function againstLimit(seen: Seen & Limited): string[] {
    const limit = limitPassed(seen);
    if (limit === undefined) return [seenText(seen)];
    return [seenText(seen), t('findings.limit', { limit: String(limit) })];
  }
  return ({ place, sightings, corrected, timesSeen, assignee }) =>
    [
      place,
      ...(corrected
        ? [correctionText(corrected, t, amount)]
        : sightings.slice(-1).flatMap(againstLimit)),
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
