import type { ReactNode } from 'react';
import type { Answer } from '../../../shared/answers/answer.ts';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { localise } from '../../../shared/checklists/localise.ts';
import { placesByCheck } from '../../../shared/checklists/places.ts';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import { useWords } from '../../ui/words.ts';
import { roundRef } from '../../view/rounds.ts';
import { useMirror } from '../context.ts';
import { ConflictChoice } from './conflict-choice.tsx';

/** Work sent late can conflict in a round that has left the tablet, so the round may be missing. */
export function ConflictLine({ answer }: { answer: Answer }): ReactNode {
  const t = useWords();
  const mirror = useMirror();
  const { roundId, checkId, conflicts } = answer;
  const round = mirror.row('round', roundId);
  const stored = mirror
    .rows('checklistVersion')
    .find(
      (each) =>
        each.version === conflicts[0]?.checklistVersion &&
        (!round || each.id === round.checklistId) &&
        placesByCheck(each).has(checkId),
    );
  const checklist = stored && localise(stored, t.language);
  const place = checklist && placesByCheck(checklist).get(checkId);
  if (!checklist || !place) return <li className="card">{t('outbox.inConsole')}</li>;

  return (
    <li className="card stack">
      <div className="row">
        <div className="stack tight grow">
          <h3>{checkName(place.check)}</h3>
          <span className="muted">{`${checklist.title} · ${place.section.title}`}</span>
        </div>
        <SyncBadge state="conflict" />
      </div>
      <ConflictChoice
        round={roundRef(roundId, checklist, round?.window)}
        check={place.check}
        view={mirror.answer(roundId, checkId)}
        finished={round?.finished !== undefined}
      />
    </li>
  );
}
