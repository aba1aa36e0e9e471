import type { ReactNode } from 'react';
import { useValueText } from '../../ui/answer-text.ts';
import { defineStrings } from '../../ui/strings.ts';
import { decimalsIn, otherGiver } from './answer-book.ts';
import type { Hand } from './walk.ts';
import { useWalk } from './walk-context.ts';

const useStrings = defineStrings({
  en: { replaces: 'It replaces what {{name}} saved: {{value}}' },
  zh: { replaces: '这将替换{{name}}保存的结果：{{value}}' },
});

/** Shows a colleague's answer that a draft from earlier is hiding. */
export function Replaces({ hand: { place, shown, resumed } }: { hand: Hand }): ReactNode {
  const t = useStrings();
  const valueText = useValueText();
  const { book, operatorId } = useWalk();
  const name = resumed !== undefined && otherGiver(shown, operatorId);
  if (!name) return null;
  const value = valueText(shown.value, book.asAnswered(place.check, shown), decimalsIn(shown));
  return <p className="typed">{t('replaces', { name, value })}</p>;
}
