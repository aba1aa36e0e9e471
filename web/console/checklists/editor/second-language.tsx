import { type ReactNode, useContext } from 'react';
import {
  type ChecklistContent,
  type CheckOf,
  checksOf,
} from '../../../../shared/checklists/checklist.ts';
import {
  missingSecondTexts,
  withoutSecondLanguage,
} from '../../../../shared/checklists/second-texts.ts';
import { storable } from '../../../../shared/text.ts';
import { LANGUAGES } from '../../../../shared/words/languages.ts';
import { Input, Select } from '../../../ui/field.tsx';
import { useWords } from '../../../ui/words.ts';
import { LanguageOptions } from '../../shell/options.tsx';
import { type FieldsProps, inLanguage, SecondLanguageContext, shared } from './fields.tsx';
import type { Edit } from './use-draft.ts';

/** The checklist's second language and its title in it, with the number of texts still missing. */
export function SecondLanguageFields({
  content,
  edit,
}: {
  content: ChecklistContent;
  edit: Edit;
}): ReactNode {
  const t = useWords();
  const language = content.secondLanguage;
  const items = [content, ...content.sections, ...checksOf(content)];
  const count = items.reduce((sum, item) => sum + missingSecondTexts(item), 0);
  const status = count > 0 ? t('editor.secondMissing', { count }) : t('editor.secondComplete');
  return (
    <>
      {language && (
        <Input
          label={inLanguage(t, t('editor.checklistTitle'), language)}
          lang={language}
          maxLength={200}
          value={content.secondTitle ?? ''}
          onChange={({ target: { value } }) =>
            edit((old) => ({ ...old, secondTitle: storable(value) || undefined }), 'secondTitle')
          }
        />
      )}
      <Select
        label={t('checklist.field.secondLanguage')}
        hint={language ? status : t('editor.secondHint')}
        value={language ?? ''}
        onChange={({ target: { value } }) => {
          const secondLanguage = LANGUAGES.find((each) => each === value);
          edit((old) => (secondLanguage ? { ...old, secondLanguage } : withoutSecondLanguage(old)));
        }}
      >
        <option value="">{t('editor.noSecond')}</option>
        <LanguageOptions />
      </Select>
    </>
  );
}

/** A box for each of the `options` that the chosen checks share. */
export function SecondOptions({
  options,
  items,
  change,
}: FieldsProps<CheckOf<'choice'>> & { options: string[] }): ReactNode {
  const t = useWords();
  const language = useContext(SecondLanguageContext);
  if (!language) return null;

  function set(index: number, text: string): void {
    change(({ secondOptions }) => {
      const texts = options.map((_, at) => (at === index ? text : (secondOptions?.[at] ?? '')));
      return { secondOptions: texts.some(Boolean) ? texts : undefined };
    }, 'secondOptions');
  }

  return options.map((option, index) => {
    const { value, differs } = shared(items.map((check) => check.secondOptions?.[index] ?? ''));
    return (
      <Input
        key={index}
        label={inLanguage(t, option, language)}
        lang={language}
        maxLength={100}
        value={value ?? ''}
        placeholder={differs ? t('editor.differs') : undefined}
        onChange={({ target }) => set(index, storable(target.value))}
      />
    );
  });
}
