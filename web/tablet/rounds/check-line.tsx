import { Camera, CircleSlash, Ellipsis, Info, MessageSquareText } from 'lucide-react';
import { memo, type ReactNode, useContext, useMemo, useSyncExternalStore } from 'react';
import { verdictOf } from '../../../shared/answers/answer.ts';
import { type Check, checkName } from '../../../shared/checklists/checklist.ts';
import type { Place } from '../../../shared/checklists/places.ts';
import { whereOf } from '../../../shared/checklists/told-apart.ts';
import { measureOf, verdictOn } from '../../../shared/checklists/value.ts';
import { limitsOf } from '../../../shared/checklists/value-text.ts';
import { AbnormalBadge } from '../../ui/abnormal-badge.tsx';
import { useValueText } from '../../ui/answer-text.ts';
import { Button } from '../../ui/button.tsx';
import { Badge } from '../../ui/notice.tsx';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import { useWords } from '../../ui/words.ts';
import type { AnswerView } from '../../view/answer-view.ts';
import { deferred } from '../deferred.tsx';
import { LeftBy, UnsavedBadge } from '../drafts/marks.tsx';
import { AnswerControls } from './controls.tsx';
import { Expected, useExcuseText } from './guidance.tsx';
import { MeterUse, Previous } from './previous.tsx';
import { decimalsIn, evidenceOf, otherGiver } from './round-answers.ts';
import {
  TabletPartsContext,
  useAnswerView,
  useCheckDraft,
  useController,
  useNotSaved,
} from './round-context.ts';
import { useExcuse } from './use-progress.ts';
import { useWorked } from './use-worked.ts';

const LackNote = deferred(() => import('./lack-note.tsx'));

/** What is out of the ordinary about an answer. */
export function Remark({ check, view }: { check: Check; view: AnswerView }): ReactNode {
  const t = useWords();
  const { answers } = useController();
  const worked = useWorked(check);
  const { value, confirms } = view;
  if (value && 'unavailable' in value)
    return <Badge icon={CircleSlash}>{t(`answer.${value.unavailable}`)}</Badge>;
  const asAnswered = answers.asAnswered(check, view);
  const own = verdictOn(asAnswered, value, confirms.at(-1));
  if (!worked || asAnswered !== check) return <AbnormalBadge {...own} />;
  return (
    <>
      <AbnormalBadge {...verdictOf([own, worked])} />
      <LackNote worked={worked} />
    </>
  );
}

/** The sync state. It is hidden for a draft or a blank check, where "Confirmed" would mislead. */
function State({ check, view }: { check: Check; view: AnswerView }): ReactNode {
  const { drafts } = useController();
  const hasDraft = useCheckDraft(check) !== undefined;
  const refused = useNotSaved(check) !== undefined;
  const { state, value } = view;
  const needsAttention = state === 'conflict' || state === 'rejected';
  if (refused) return <SyncBadge state="not_saved" />;
  return (
    <>
      {state && (needsAttention || (value !== null && !hasDraft)) && <SyncBadge state={state} />}
      {hasDraft && <UnsavedBadge />}
      <LeftBy operatorIds={drafts.leftBy(check.id)} />
    </>
  );
}

/** Whose answer it is, in a round that is shared. A draft hides the value, so then it is given here. */
function GivenBy({ check, view }: { check: Check; view: AnswerView }): ReactNode {
  const { operatorId, answers } = useController();
  const valueText = useValueText();
  const isHidden = useCheckDraft(check)?.typed !== undefined;
  const name = otherGiver(view, operatorId);
  if (!name) return null;
  const value =
    isHidden && valueText(view.value, answers.asAnswered(check, view), decimalsIn(view));
  return <span className="given-by muted">{value ? `${name}: ${value}` : name}</span>;
}

interface CheckLineProps {
  place: Place;
  /** The row has the label and location, and this check is one of its parts. */
  isPart: boolean;
}

/** One check. Its lines have fixed heights, so that a change of state moves nothing. */
export const CheckLine = memo(function CheckLine({ place, isPart }: CheckLineProps): ReactNode {
  const { check } = place;
  const t = useWords();
  const excuseText = useExcuseText();
  const { hand, answers, dialog } = useController();
  const parts = useContext(TabletPartsContext);
  const view = useAnswerView(check);
  const excuse = useExcuse(place);
  const inHand = useSyncExternalStore(hand.subscribe, () => hand.get()?.place === place);
  // Read again as the operator comes and goes. A line that a sync added would move the rows below.
  const earlier = useMemo(() => answers.earlier(check), [answers, check, inHand]);
  const { note, photos } = evidenceOf(view);
  const measure = measureOf(check);
  const worked = useWorked(check);
  const limited = worked && !worked.limitLack ? worked.resolved : check;
  const isGuided = measure && (earlier.length > 0 || !!limitsOf(check));

  return (
    // biome-ignore lint/a11y/useSemanticElements: the group's name is not always its visible label.
    <div
      role="group"
      aria-label={checkName(check)}
      aria-current={inHand}
      className={['check', excuse && 'excused', isGuided && 'guided'].filter(Boolean).join(' ')}
      data-check={check.id}
    >
      <div className="check-name">
        <strong>{isPart ? check.part : checkName(check)}</strong>
        {check.instructions && <Info aria-hidden />}
        {!isPart && whereOf(place) && <span className="muted">{whereOf(place)}</span>}
      </div>
      {measure && (
        <div className="check-guide muted">
          <Expected check={limited} />
          <Previous check={check} earlier={earlier} />
        </div>
      )}
      <div className="check-state">
        <State check={check} view={view} />
        <Remark check={check} view={view} />
        {note && <MessageSquareText role="img" aria-label={t('term.note')} />}
        {photos.length > 0 && <Camera role="img" aria-label={t('term.photo')} />}
        {excuse && !worked?.lack && <span className="excuse">{excuseText(excuse)}</span>}
        <GivenBy check={check} view={view} />
      </div>
      <AnswerControls place={place} view={view} />
      <Button
        look="quiet"
        icon={Ellipsis}
        className="check-details"
        aria-label={t('round.details')}
        onClick={() => dialog.set({ tag: 'check', place })}
      />
      <div className="check-below stack">
        {measure?.meter && (
          <div className="meter-line">
            <MeterUse check={check} />
          </div>
        )}
        {parts && <parts.BelowCheck check={check} view={view} />}
      </div>
    </div>
  );
});
