import type { Formula } from '../checks/formula.ts';
import { rangeText } from '../checks/range.ts';
import type { Grade } from '../checks/rules.ts';
import { weekdayName } from '../time.ts';
import { LANGUAGE_NAMES, type Language } from '../words/languages.ts';
import type { Words } from '../words/words.ts';
import {
  type Check,
  type ChecklistContent,
  type Condition,
  checkName,
  checksOf,
} from './checklist.ts';
import { criticalLimitsText } from './critical.ts';
import { type Change, type Field, IS, type Item, SORTS } from './diff.ts';
import { criticalTextAt, rangeTextAt, textAt } from './formulas/text.ts';
import { placesByCheck, type Sections } from './places.ts';
import { measureOf } from './value.ts';
import { conditionText } from './value-text.ts';

export interface Describe {
  /** Without `content`, the check that it depends on is not named. */
  condition(condition: Condition | undefined, content?: Sections): string;
  /** Empty for a field that is not set. */
  field(field: Field, item: Item, content?: Sections): string;
  /** "Reading · 44 – 57 psi" */
  check(check: Check, content?: Sections): string;
  size(content: ChecklistContent): string;
  /** "Added 2 · Changed 1" */
  counts(changes: Change[]): string;
}

function joined(parts: (string | false | undefined)[], separator: string): string {
  return parts.filter(Boolean).join(separator);
}

/** Puts the model into the user's words. */
export function describeIn(t: Words): Describe {
  const describe: Describe = {
    condition({ hours = [], weekdays = [], answer } = {}, content = undefined) {
      const check = answer && content && checksOf(content).find(({ id }) => id === answer.checkId);
      const answers = answer?.isOneOf.map((each) => conditionText(check, each, t)).join(' / ');
      return t.list(
        [
          ...hours.map(({ from, to }) => `${from}–${to}`),
          ...weekdays.map((day) => weekdayName(day, t.language)),
          answer &&
            (check
              ? t('checklist.dependsOn', { name: checkName(check), answers })
              : t('checklist.depends')),
        ].filter((part) => part !== undefined),
      );
    },

    field(field, item, content) {
      const value = (item as Partial<Record<Field, unknown>>)[field];
      if (!value) return '';
      if (field === 'secondLanguage') return LANGUAGE_NAMES[value as Language];
      if (field === 'appliesWhen') return describe.condition(value, content);
      if (field === 'kind' && 'kind' in item) return t(`checklist.kind.${item.kind}`);
      if (field === 'severity') return t(`severity.level.${value as Grade}`);
      if (field === 'whenAbnormal' && 'whenAbnormal' in item) {
        const { note, photo } = item.whenAbnormal ?? {};
        return (
          joined([note && t('term.note'), photo && t('checklist.kind.photo')], ' + ') ||
          t('checklist.none')
        );
      }
      const place = content && 'kind' in item ? placesByCheck(content).get(item.id) : undefined;
      if (field === 'formula') return place ? textAt(place, value as Formula) : '';
      if (value === true) return t('checklist.yes');
      const isRange = typeof value === 'object' && !Array.isArray(value);
      // In a draft, a limit may not be a number yet.
      if (!isRange) return [value].flat().join(' / ');
      return (place ? rangeTextAt(place, value) : rangeText(value)).replaceAll('NaN', '?');
    },

    check(check, content) {
      const place = content && placesByCheck(content).get(check.id);
      const expected = describe.field('expected', check);
      return joined(
        [
          t(measureOf(check)?.meter ? 'checklist.field.meter' : `checklist.kind.${check.kind}`),
          describe.field('formula', check, content),
          joined([describe.field('normal', check, content), describe.field('unit', check)], ' '),
          ...(['possible', 'perDay', 'multiplier', 'rollsOverAt'] as const).map((field) => {
            const text = describe.field(field, check);
            return text && t('common.labelled', { label: t(`checklist.field.${field}`), text });
          }),
          describe.field('options', check),
          expected && t('checklist.expects', { answers: expected }),
          (place ? criticalTextAt(place, t) : criticalLimitsText(check, t)).replaceAll('NaN', '?'),
          describe.condition(check.appliesWhen, content),
          check.documents &&
            t('common.labelled', {
              label: t('checklist.field.documents'),
              text: t.list(check.documents),
            }),
          check.equipmentCode,
        ],
        ' · ',
      );
    },

    counts: (changes) =>
      joined(
        SORTS.map((sort) => {
          const count = changes.filter(IS[sort]).length;
          return count > 0 && t(`changes.count.${sort}`, { count });
        }),
        ' · ',
      ),

    size: (content) =>
      `${t('count.sections', { count: content.sections.length })} · ${t('count.checks', { count: checksOf(content).length })}`,
  };
  return describe;
}
