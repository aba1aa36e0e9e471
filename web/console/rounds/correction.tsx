import { type ReactNode, useEffect, useRef, useState } from 'react';
import { observationOf, seenOf } from '../../../shared/answers/answer.ts';
import type { Check } from '../../../shared/checklists/checklist.ts';
import {
  fits,
  isObserved,
  isTyped,
  measureOf,
  optionsOf,
  sameValue,
  type Value,
} from '../../../shared/checklists/value.ts';
import { readingOf } from '../../../shared/readings/reading.ts';
import { typedReplacement } from '../../../shared/readings/typed-replacement.ts';
import type { Line } from '../../../shared/rounds/lines.ts';
import { readTyped } from '../../../shared/rounds/paper.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import { useValueText } from '../../ui/answer-text.ts';
import { Input, Select, TextArea } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { CONTROLS } from '../checklists/controls.ts';
import { useRequests } from '../requests.ts';
import { FILLED, type Fields, Form } from '../shell/form.tsx';
import { ReasonInput } from './reason-input.tsx';
import { ReplacedMeter, replacementIn } from './replacement.tsx';
import { refOf } from './round-ref.ts';

/** The values that can be picked from a list; `typed` stands for whatever is typed below it. */
function picksOf(check: Check, current: Value): (Value | 'typed')[] {
  const options = optionsOf(check);
  // An answer that can be neither picked nor typed, such as a photo, can still be kept.
  const kept = options.length === 0 && isObserved(current) && fits(check, current) ? [current] : [];
  return [
    ...(isTyped(check) ? (['typed'] as const) : [...kept, ...options]),
    { unavailable: 'not_running' },
    { unavailable: 'cannot_read' },
    null,
  ];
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
  const measure = measureOf(check);
  const read = measure?.meter ? readingOf(answer?.standing ?? [], round, measure) : undefined;
  const picks = picksOf(check, current);
  const [index, setIndex] = useState(() =>
    Math.max(
      0,
      picks.findIndex((pick) => current && pick !== 'typed' && sameValue(pick, current)),
    ),
  );
  const [typed, setTyped] = useState(
    isObserved(current) && fits(check, current)
      ? valueText(current, undefined, before.decimals)
      : '',
  );
  const pick = picks[index] ?? null;
  const given = pick === 'typed' ? readTyped(check, typed) : { value: pick };

  const select = useRef<HTMLSelectElement>(null);
  useEffect(() => select.current?.focus(), []);

  function submit(field: Fields): void {
    if ('fault' in given) return;
    const replaced = replacementIn(field, check.id, given.value);
    const body = {
      round: refOf(round, checklistVersion),
      checkId: check.id,
      seen: answer ? seenOf(answer) : [],
      ...given,
      note: field('note').trim() || undefined,
      reason: field('reason').trim() || undefined,
      photos: before.photos,
      previousReading: replaced ? undefined : before.previousReading,
      replaced,
      taken: read && { atMs: read.atMs, inDoubt: read.timeInDoubt },
    };
    requests.mutate([{ kind: 'confirm', body }], { onSuccess: onDone });
  }
  const box = CONTROLS[check.kind].typed;
  const Box = box?.isLong ? TextArea : Input;
  return (
    <Form change={requests} onSubmit={submit} onCancel={onDone}>
      <Select
        ref={select}
        label={t('term.answer')}
        value={index}
        onChange={(event) => setIndex(Number(event.target.value))}
      >
        {picks.map((each, position) => (
          <option key={JSON.stringify(each)} value={position}>
            {each === 'typed' ? box && t(box.pick) : valueText(each, check)}
          </option>
        ))}
      </Select>
      {pick === 'typed' && box && (
        <Box
          ref={(input: HTMLInputElement | HTMLTextAreaElement | null) =>
            input?.setCustomValidity('fault' in given ? t(`typingFault.${given.fault}`) : '')
          }
          label={t(box.label)}
          hint={measure?.unit}
          value={typed}
          onChange={({ target }: { target: { value: string } }) => setTyped(target.value)}
          maxLength={4000}
          autoComplete="off"
          {...FILLED}
        />
      )}
      {pick === 'typed' && measure?.meter && (
        <ReplacedMeter
          checkId={check.id}
          value={'value' in given ? given.value : undefined}
          initial={before.replaced && typedReplacement(before.replaced)}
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
