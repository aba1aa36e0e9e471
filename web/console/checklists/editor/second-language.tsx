import { type ReactNode, useContext, useState } from 'react';
import type { ChecklistContent, CheckOf } from '../../../../shared/checklists/checklist.ts';
import {
  countMissing,
  hasSecondTexts,
  itemsOf,
  withoutSecondLanguage,
} from '../../../../shared/checklists/second-texts.ts';
import { storable } from '../../../../shared/text.ts';
import { LANGUAGE_NAMES, LANGUAGES, type Language } from '../../../../shared/words/languages.ts';
import { Button } from '../../../ui/button.tsx';
import { Input, Select } from '../../../ui/field.tsx';
import { Notice } from '../../../ui/notice.tsx';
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
  const count = countMissing(content);
  const [asked, setAsked] = useState<{ to: Language | undefined }>();
  const status = count > 0 ? t('editor.secondMissing', { count }) : t('editor.secondComplete');

  function choose(secondLanguage: Language | undefined, texts: 'keep' | 'clear'): void {
    setAsked(undefined);
    edit((old) => ({ ...(texts === 'keep' ? old : withoutSecondLanguage(old)), secondLanguage }));
  }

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
          const to = LANGUAGES.find((each) => each === value);
          if (language && itemsOf(content).some(hasSecondTexts)) setAsked({ to });
          else choose(to, to ? 'keep' : 'clear');
        }}
      >
        <option value="">{t('editor.noSecond')}</option>
        <LanguageOptions />
      </Select>
      {language && asked && (
        <Notice tone="warn">
          <p role="alert">{t('editor.secondChange', { language: LANGUAGE_NAMES[language] })}</p>
          <div className="row">
            <Button onClick={() => choose(asked.to, 'clear')}>{t('editor.secondClear')}</Button>
            {asked.to && (
              <Button onClick={() => choose(asked.to, 'keep')}>
                {t('editor.secondKeep', { language: LANGUAGE_NAMES[asked.to] })}
              </Button>
            )}
            <Button onClick={() => setAsked(undefined)}>{t('common.cancel')}</Button>
          </div>
        </Notice>
      )}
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
