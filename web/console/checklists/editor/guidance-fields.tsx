import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  type Advice,
  type Check,
  type ChecklistContent,
  type Condition,
  checksOf,
} from '../../../../shared/checklists/checklist.ts';
import { conditionAnswers } from '../../../../shared/checklists/faults.ts';
import { conditionText } from '../../../../shared/checklists/value-text.ts';
import { weekdayName } from '../../../../shared/time.ts';
import { Button } from '../../../ui/button.tsx';
import { Input, Select, Tick } from '../../../ui/field.tsx';
import { useWords } from '../../../ui/words.ts';
import { DocumentsField } from '../../documents/documents-field.tsx';
import { FieldGroup } from '../../shell/form.tsx';
import { CheckOptions, sectionsWith } from '../check-options.tsx';
import { AdviceFields } from './critical-fields.tsx';
import { type FieldsProps, SharedTick, shared, TextField, toggled } from './fields.tsx';

/** What sections and checks have in common. */
export type Guided = Pick<
  Check,
  'id' | 'instructions' | 'documents' | 'appliesWhen' | 'whenAbnormal'
> &
  Advice;

const WEEKDAYS = [1, 2, 3, 4, 5, 6, 7];

function withCondition({ appliesWhen }: Guided, change: Condition): Partial<Guided> {
  const { hours, weekdays, answer } = { ...appliesWhen, ...change };
  const condition = {
    ...(hours?.length && { hours }),
    ...(weekdays?.length && { weekdays: weekdays.toSorted() }),
    ...(answer && { answer }),
  };
  return { appliesWhen: Object.keys(condition).length > 0 ? condition : undefined };
}

function Hours({ items, change }: FieldsProps<Guided>): ReactNode {
  const t = useWords();
  const { value: spans = [], differs } = shared(items.map((item) => item.appliesWhen?.hours));
  const set = (hours: typeof spans): void =>
    change((item) => withCondition(item, { hours }), 'appliesWhen');
  return (
    <fieldset className="field-group stack">
      <legend>{t('editor.hours')}</legend>
      {spans.length > 0 && <p className="muted small">{t('editor.hoursHint')}</p>}
      {differs && <p className="muted small">{t('editor.differs')}</p>}
      {spans.map((span, index) => (
        <div key={index} className="row bottom">
          {(['from', 'to'] as const).map((end) => (
            <Input
              key={end}
              type="time"
              label={t(`editor.hoursEnd.${end}`)}
              value={span[end]}
              onChange={({ target }) => set(spans.with(index, { ...span, [end]: target.value }))}
            />
          ))}
          <Button
            look="quiet"
            icon={X}
            aria-label={t('editor.removeHours')}
            onClick={() => set(spans.toSpliced(index, 1))}
          />
        </div>
      ))}
      <div>
        <Button
          icon={Plus}
          disabled={spans.length >= 24}
          onClick={() => set([...spans, { from: '08:00', to: '20:00' }])}
        >
          {t('editor.addHours')}
        </Button>
      </div>
    </fieldset>
  );
}

type GuidanceProps = FieldsProps<Guided> & { content: ChecklistContent };

function Dependence({ items, change, content }: GuidanceProps): ReactNode {
  const t = useWords();
  const { value: current, differs } = shared(items.map((item) => item.appliesWhen?.answer));
  const set = (answer: Condition['answer']): void =>
    change((item) => withCondition(item, { answer }));
  const ownIds = new Set(items.map(({ id }) => id));
  const mayLead = (check: Check): boolean =>
    !ownIds.has(check.id) && conditionAnswers(check).length > 0;
  const leader = checksOf(content).find((check) => check.id === current?.checkId && mayLead(check));
  return (
    <>
      <Select
        label={t('editor.dependsOn')}
        value={differs ? 'differs' : (current?.checkId ?? '')}
        onChange={({ target }) =>
          set(target.value ? { checkId: target.value, isOneOf: [] } : undefined)
        }
      >
        {differs && <option value="differs">{t('editor.differs')}</option>}
        <option value="">{t('editor.independent')}</option>
        {current && !leader && <option value={current.checkId}>{t('editor.gone')}</option>}
        <CheckOptions sections={sectionsWith(content.sections, mayLead)} />
      </Select>
      {current && leader && (
        <FieldGroup legend={t('editor.isOneOf')}>
          <div className="row">
            {[...new Set([...conditionAnswers(leader), ...current.isOneOf])].map((answer) => (
              <Tick
                key={answer}
                label={conditionText(leader, answer, t)}
                checked={current.isOneOf.includes(answer)}
                onChange={({ target }) =>
                  set({ ...current, isOneOf: toggled(current.isOneOf, answer, target.checked) })
                }
              />
            ))}
          </div>
        </FieldGroup>
      )}
    </>
  );
}

export function GuidanceFields({ content, items, change }: GuidanceProps): ReactNode {
  const t = useWords();
  const [isOpen, setOpen] = useState(items.some((item) => item.appliesWhen));
  const daysOf = (item: Guided): number[] => item.appliesWhen?.weekdays ?? [];
  return (
    <>
      <TextField name="instructions" {...{ items, change }} />
      <DocumentsField {...{ items, change }} />
      <FieldGroup legend={t('checklist.field.whenAbnormal')}>
        {items.some((item) => 'kind' in item) && (
          <p className="muted small">{t('editor.askHint')}</p>
        )}
        <div className="row">
          {(['note', 'photo'] as const).map((asked) => (
            <SharedTick
              key={asked}
              label={t(asked === 'note' ? 'editor.askNote' : 'editor.askPhoto')}
              states={items.map((item) => item.whenAbnormal?.[asked])}
              onChange={(isOn) =>
                change((item) => {
                  const asks = { note: false, photo: false, ...item.whenAbnormal, [asked]: isOn };
                  return { whenAbnormal: asks.note || asks.photo ? asks : undefined };
                })
              }
            />
          ))}
        </div>
      </FieldGroup>
      <AdviceFields {...{ items, change }} />
      <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>{t('checklist.field.appliesWhen')}</summary>
        {isOpen && (
          <div className="stack">
            <Hours {...{ items, change }} />
            <FieldGroup legend={t('editor.weekdays')}>
              <div className="row">
                {WEEKDAYS.map((day) => (
                  <SharedTick
                    key={day}
                    label={weekdayName(day, t.language)}
                    states={items.map((item) => daysOf(item).includes(day))}
                    onChange={(isOn) =>
                      change((item) =>
                        withCondition(item, { weekdays: toggled(daysOf(item), day, isOn) }),
                      )
                    }
                  />
                ))}
              </div>
            </FieldGroup>
            <Dependence {...{ items, change, content }} />
          </div>
        )}
      </details>
    </>
  );
}
