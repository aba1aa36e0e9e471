import { Check as Tick } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Place } from '../../../shared/checklists/places.ts';
import {
  isObserved,
  judge,
  measureOf,
  optionsOf,
  sameValue,
  type Value,
} from '../../../shared/checklists/value.ts';
import { useValueText } from '../../ui/answer-text.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import type { AnswerView } from '../../view/answer-view.ts';
import { TakePhoto } from '../photos/take-photo.tsx';
import { decimalsIn } from './round-answers.ts';
import { useCheckDraft, useController } from './round-context.ts';

const UNAVAILABLE = ['not_running', 'cannot_read'] as const;

export interface ControlProps {
  place: Place;
  view: AnswerView;
}

export function OptionButtons({ place, view }: ControlProps): ReactNode {
  const controller = useController();
  const valueText = useValueText();
  return optionsOf(place.check).map((value) => {
    const chosen = sameValue(value, view.value);
    return (
      <Button
        key={JSON.stringify(value)}
        className={judge(place.check, value) ? 'option abnormal' : 'option'}
        aria-pressed={chosen}
        onClick={() => controller.choose(place, { value, shown: view })}
      >
        {chosen && <Tick aria-hidden />}
        {valueText(value, place.check)}
      </Button>
    );
  });
}

/** Shows what was typed, and takes the check in hand to type it. */
export function TypedValue({ place, view }: ControlProps): ReactNode {
  const t = useWords();
  const valueText = useValueText();
  const { answers, take } = useController();
  const { check } = place;
  const { value } = view;
  const draft = useCheckDraft(check);
  const measure = measureOf(check);
  const digits = measure && draft?.typed;
  const prompt = measure ? measure.unit || t('term.reading') : t('round.writeText');
  const saved = isObserved(value)
    ? valueText(value, answers.asAnswered(check, view), decimalsIn(view))
    : prompt;
  const look = draft?.typed ? 'unsaved' : !value && 'blank';
  return (
    <Button className={`typed-value ${look || ''}`} onClick={() => take(place)}>
      <span>{digits || saved}</span>
    </Button>
  );
}

export function PhotoButton({ place, view }: ControlProps): ReactNode {
  const t = useWords();
  const controller = useController();
  return (
    <TakePhoto
      label={view.value && 'photo' in view.value ? t('round.photoAgain') : undefined}
      onPhoto={(photo) =>
        controller.answer(place, { value: { photo: photo.sha256 }, shown: view, photo })
      }
    />
  );
}

interface UnavailableProps {
  onChoose(value: Value): unknown;
}

export function UnavailableButtons({ onChoose }: UnavailableProps): ReactNode {
  const t = useWords();
  return UNAVAILABLE.map((unavailable) => (
    <Button key={unavailable} onClick={() => onChoose({ unavailable })}>
      {t(`answer.${unavailable}`)}
    </Button>
  ));
}
