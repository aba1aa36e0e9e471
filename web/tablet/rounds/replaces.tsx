import type { ReactNode } from 'react';
import { useValueText } from '../../ui/answer-text.ts';
import { useWords } from '../../ui/words.ts';
import type { Hand } from './controller.ts';
import { decimalsIn, otherGiver } from './round-answers.ts';
import { useController } from './round-context.ts';

/** Shows a colleague's answer that a draft from earlier is hiding. */
export function Replaces({ hand: { place, shown, resumed } }: { hand: Hand }): ReactNode {
  const t = useWords();
  const valueText = useValueText();
  const { answers, operatorId } = useController();
  const name = resumed !== undefined && otherGiver(shown, operatorId);
  if (!name) return null;
  const value = valueText(shown.value, answers.asAnswered(place.check, shown), decimalsIn(shown));
  return <p className="typed">{t('round.replaces', { name, value })}</p>;
}
