import { PencilLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { criticalLimitsText } from '../../../shared/checklists/critical.ts';
import { dependentsOf } from '../../../shared/checklists/formulas/links.ts';
import { whereOf } from '../../../shared/checklists/told-apart.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { deferred } from '../deferred.tsx';
import { LeftBy } from '../drafts/marks.tsx';
import { NotSaved } from '../not-saved.tsx';
import type { Hand } from './controller.ts';
import { Expected, useExcuseText } from './guidance.tsx';
import { MeterUse, Previous } from './previous.tsx';
import { useCheckDraft, useController, useNotSaved } from './round-context.ts';
import { useExcuse } from './use-progress.ts';
import { useWorked } from './use-worked.ts';

const Workings = deferred(() => import('./workings.tsx'));

/** Leads to unsaved input that the dock itself does not show. */
function UnsavedInDetails({ hand: { place, step } }: { hand: Hand }): ReactNode {
  const t = useWords();
  const { dialog, drafts } = useController();
  const { note, tapped, photos, reason, replacement } = useCheckDraft(place.check) ?? {};
  const hasHiddenNote = note !== undefined && step === 'answer';
  return (
    <>
      {(hasHiddenNote || tapped || photos || reason || replacement) && (
        <Button
          icon={PencilLine}
          onClick={() => dialog.set({ tag: replacement ? 'replaced' : 'check', place })}
        >
          {t('unsaved.notYet')}
        </Button>
      )}
      <LeftBy operatorIds={drafts.leftBy(place.check.id)} />
    </>
  );
}

export function About({ hand, children }: { hand: Hand; children?: ReactNode }): ReactNode {
  const { check, section } = hand.place;
  const { checklist } = useController();
  const worked = useWorked(check);
  const critical = criticalLimitsText(worked?.resolved ?? check, useWords());
  const excuse = useExcuse(hand.place);
  const excuseText = useExcuseText();
  const cause = useNotSaved(check);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: long instructions scroll, by keyboard too.
    <div className="dock-about stack tight" tabIndex={0}>
      {cause && <NotSaved cause={cause} />}
      <p className="muted">{[section.title, whereOf(hand.place)].filter(Boolean).join(' · ')}</p>
      <h2>{checkName(check)}</h2>
      {excuse && <p>{excuseText(excuse)}</p>}
      {(worked || dependentsOf(checklist, check.id).length > 0) && <Workings place={hand.place} />}
      <Expected check={worked?.resolved ?? check} />
      {critical && <span>{critical}</span>}
      {hand.reading && <Previous check={check} earlier={hand.reading.earlier} />}
      {hand.reading?.meter && <MeterUse check={check} inHand={hand.reading} />}
      {children}
      <UnsavedInDetails hand={hand} />
      {check.instructions && <p className="typed">{check.instructions}</p>}
    </div>
  );
}
