import type { ReactNode } from 'react';
import type { Answer } from '../../../shared/answers/answer.ts';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import { useWords } from '../../ui/words.ts';
import { roundRef } from '../../view/rounds.ts';
import { useMirror } from '../context.ts';
import { ConflictChoice } from './conflict-choice.tsx';
import { placeOfConflict } from './conflict-place.ts';

export function ConflictLine({ answer }: { answer: Answer }): ReactNode {
  const t = useWords();
  const mirror = useMirror();
  const { roundId, checkId } = answer;
  const round = mirror.row('round', roundId);
  const { checklist, place } = placeOfConflict(mirror, t.language, answer) ?? {};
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
