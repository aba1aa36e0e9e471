import type { ReactNode } from 'react';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { tidied } from '../../../shared/text.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { NotSavedYet } from '../drafts/marks.tsx';
import type { Hand } from './controller.ts';
import { Replaces } from './replaces.tsx';
import { useCheckDraft, useController } from './round-context.ts';
import { useFocusOnMount } from './use-focus-on-mount.ts';

export const MAX_TEXT_LENGTH = 4000;

export default function TextPad({ hand }: { hand: Hand }): ReactNode {
  const t = useWords();
  const { answer, drafts } = useController();
  const { place, shown } = hand;
  const saved = shown.value && 'text' in shown.value ? shown.value.text : '';
  const { typed = saved } = useCheckDraft(place.check) ?? {};
  const text = tidied(typed);

  return (
    <div className="stack text-pad">
      <Replaces hand={hand} />
      <textarea
        ref={useFocusOnMount(hand)}
        aria-label={checkName(place.check)}
        maxLength={MAX_TEXT_LENGTH}
        value={typed}
        onChange={({ target }) =>
          drafts.amend(place.check.id, { typed: target.value === saved ? undefined : target.value })
        }
      />
      <NotSavedYet shown={text !== saved} />
      <Button
        look="primary"
        disabled={text === ''}
        onClick={() => answer(place, { value: { text }, shown })}
      >
        {t('common.save')}
      </Button>
    </div>
  );
}
