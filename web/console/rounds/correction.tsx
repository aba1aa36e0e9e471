import { type ReactNode, useEffect, useRef, useState } from 'react';
import { observationOf, seenOf } from '../../../shared/answers/answer.ts';
import type { Check } from '../../../shared/checklists/checklist.ts';
import { fits, sameValue, type Value } from '../../../shared/checklists/value.ts';
import { readingText } from '../../../shared/checklists/value-text.ts';
import type { Line } from '../../../shared/rounds/lines.ts';
import { paperOptions, readTyped } from '../../../shared/rounds/paper.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import { useValueText } from '../../ui/answer-text.ts';
import { Input, Select, TextArea } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { useRequests } from '../requests.ts';
import { FILLED, type Fields, Form } from '../shell/form.tsx';
import { ReasonInput } from './reason-input.tsx';
import { refOf } from './round-ref.ts';

/** The values that can be picked from a list; `typed` stands for a reading or text. */
function picksOf(check: Check, current: Value): (Value | 'typed')[] {
  const typed = check.kind === 'reading' || check.kind === 'text';
  const photo = current && 'photo' in current && fits(check, current) ? [current] : [];
  return [
    ...(typed
      ? (['typed'] as const)
      : [...photo, ...paperOptions(check).map(({ value }) => value)]),
    { unavailable: 'not_running' },
    { unavailable: 'cannot_read' },
    null,
  ];
}

function typedText(value: Value, decimals: number | undefined): string {
  if (value && 'reading' in value) return readingText(value.reading, decimals);
  return value && 'text' in value ? value.text : '';
}

interface CorrectionProps {
  line: Line;
  round: Round;
  onDone(): void;
}

export function Correction({ line, round, onDone }: CorrectionProps): ReactNode {
  const t = useWords();
  const valueText = useValueText();
  const requests = useRequests();
  const { check, answer, checklistVersion } = line;
  const current = answer?.value ?? null;
  const before = observationOf(current, answer?.standing ?? []);
  const picks = picksOf(check, current);
  const [index, setIndex] = useState(() =>
    Math.max(
      0,
      picks.findIndex((pick) => current && pick !== 'typed' && sameValue(pick, current)),
    ),
  );
  const [typed, setTyped] = useState(typedText(current, before.decimals));
  const pick = picks[index] ?? null;
  const given = pick === 'typed' ? readTyped(check, typed) : { value: pick };

  const select = useRef<HTMLSelectElement>(null);
  useEffect(() => select.current?.focus(), []);

  function submit(field: Fields): void {
    if ('fault' in given) return;
    const body = {
      round: refOf(round, checklistVersion),
      checkId: check.id,
      seen: answer ? seenOf(answer) : [],
      ...given,
      note: field('note').trim() || undefined,
      reason: field('reason').trim() || undefined,
      photos: before.photos,
      previousReading: before.previousReading,
    };
    requests.mutate([{ kind: 'confirm', body }], { onSuccess: onDone });
  }
  const isReading = check.kind === 'reading';
  return (
    <Form submitLabel={t('common.save')} change={requests} onSubmit={submit} onCancel={onDone}>
      <Select
        ref={select}
        label={t('term.answer')}
        value={index}
        onChange={(event) => setIndex(Number(event.target.value))}
      >
        {picks.map((each, position) => (
          <option key={JSON.stringify(each)} value={position}>
            {each === 'typed'
              ? t(isReading ? 'rounds.reading' : 'rounds.text')
              : valueText(each, check)}
          </option>
        ))}
      </Select>
      {pick === 'typed' && isReading && (
        <Input
          ref={(input) =>
            input?.setCustomValidity('fault' in given ? t(`typingFault.${given.fault}`) : '')
          }
          label={t('term.reading')}
          hint={check.unit}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          autoComplete="off"
          {...FILLED}
        />
      )}
      {pick === 'typed' && !isReading && (
        <TextArea
          label={t('rounds.text')}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          maxLength={4000}
          required
        />
      )}
      <TextArea
        label={t('term.note')}
        name="note"
        rows={2}
        maxLength={4000}
        defaultValue={before.note}
      />
      <ReasonInput finished={round.finished !== undefined} />
    </Form>
  );
}
