import { useMemo } from 'react';
import {
  type Check,
  type ChecklistContent,
  type Condition,
  checkName,
  checksOf,
} from '../../../shared/checklists/checklist.ts';
import type { Field, Item } from '../../../shared/checklists/diff.ts';
import { rangeText } from '../../../shared/checks/range.ts';
import { useAnswerStrings } from '../../ui/answer-text.ts';
import { useLanguage } from '../../ui/strings.ts';
import { useWords } from './words.ts';

export interface Describe {
  weekday(day: number): string;
  /** An answer that a condition names. */
  answer(check: Check | undefined, answer: string): string;
  /** Without `content`, the check that it depends on is not named. */
  condition(condition: Condition | undefined, content?: ChecklistContent): string;
  /** Empty for a field that is not set. */
  field(field: Field, item: Item, content?: ChecklistContent): string;
  /** "Reading · 44 – 57 psi" */
  check(check: Check): string;
  size(content: ChecklistContent): string;
}

function joined(parts: (string | false | undefined)[], separator: string): string {
  return parts.filter(Boolean).join(separator);
}

/** Puts the model into the user's words. */
export function useDescribe(): Describe {
  const t = useWords();
  const answerText = useAnswerStrings();
  const language = useLanguage();
  return useMemo(() => {
    const days = new Intl.DateTimeFormat(language, { weekday: 'short', timeZone: 'UTC' });
    const describe: Describe = {
      // 2024 began on a Monday.
      weekday: (day) => days.format(Date.UTC(2024, 0, day)),

      answer: (check, answer) =>
        check?.kind === 'status' && (answer === 'ok' || answer === 'fail')
          ? answerText(answer)
          : answer,

      condition({ hours = [], weekdays = [], answer } = {}, content = undefined) {
        const check =
          answer && content && checksOf(content).find(({ id }) => id === answer.checkId);
        const answers = answer?.isOneOf.map((each) => describe.answer(check, each)).join(' / ');
        return joined(
          [
            ...hours.map(({ from, to }) => `${from}–${to}`),
            ...weekdays.map(describe.weekday),
            answer && (check ? t('dependsOn', { name: checkName(check), answers }) : t('depends')),
          ],
          ', ',
        );
      },

      field(field, item, content) {
        const value = (item as Partial<Record<Field, unknown>>)[field];
        if (!value) return '';
        if (field === 'normal' || field === 'possible') {
          // In a draft, a limit may not be a number yet.
          return rangeText(value).replaceAll('NaN', '?');
        }
        if (field === 'appliesWhen') return describe.condition(value, content);
        if (field === 'kind' && 'kind' in item) return t(item.kind);
        if (field === 'whenAbnormal' && 'whenAbnormal' in item) {
          const { note, photo } = item.whenAbnormal ?? {};
          return joined([note && t('note'), photo && t('photo')], ' + ') || t('none');
        }
        return value === true ? t('yes') : [value].flat().join(' / ');
      },

      check(check) {
        const expected = describe.field('expected', check);
        return joined(
          [
            t(check.kind === 'reading' && check.meter ? 'meter' : check.kind),
            joined([describe.field('normal', check), describe.field('unit', check)], ' '),
            describe.field('options', check),
            expected && t('expects', { answers: expected }),
            describe.condition(check.appliesWhen),
          ],
          ' · ',
        );
      },

      size: (content) =>
        `${t('sections', { count: content.sections.length })} · ${t('checks', { count: checksOf(content).length })}`,
    };
    return describe;
  }, [t, answerText, language]);
}
