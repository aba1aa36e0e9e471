import type { ReactNode } from 'react';
import { contributionsOf } from '../../../shared/answers/contributions.ts';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { checkKey } from '../../../shared/checklists/places.ts';
import type { Equipment } from '../../../shared/equipment/equipment.ts';
import type { Point } from '../../../shared/equipment/register.ts';
import { Contributions } from '../../ui/contributions.tsx';
import { useWords } from '../../ui/words.ts';
import { useMirror } from '../context.ts';
import { Entries } from '../logbook/entries.tsx';
import { viewLogbook } from '../logbook/view.ts';
import { Thumbnail } from '../photos/thumbnail.tsx';
import { evidenceOf } from '../rounds/round-answers.ts';
import { LongList } from '../shell/long-list.tsx';
import { answersOf } from './machine.ts';
import { Part } from './part.tsx';
import { shownPlace, viewEquipment } from './view.ts';

export function LogbookNotes({ equipment }: { equipment: Equipment }): ReactNode {
  const t = useWords();
  const mirror = useMirror();
  const register = viewEquipment(mirror);
  const entries = viewLogbook(mirror).filter(
    ({ equipmentId }) => register.get(equipmentId)?.id === equipment.id,
  );
  if (entries.length === 0) return null;
  return (
    <Part title={t('machine.notes')}>
      <Entries entries={entries} Heading="h3" />
    </Part>
  );
}

export function AnswerNotes({ points }: { points: Point[] }): ReactNode {
  const t = useWords();
  const mirror = useMirror();
  const noted = points
    .flatMap((point) =>
      answersOf(mirror, point.checks).map((each) => ({ ...each, ...evidenceOf(each.view), point })),
    )
    .filter(({ note, photos }) => note || photos.length > 0)
    .sort((a, b) => b.atMs - a.atMs);
  return (
    <LongList title={t('machine.answerNotes')} items={noted} step={5}>
      {({ roundId, point, view }) => (
        <li key={`${roundId}/${checkKey(point.checks[0])}`} className="card stack tight">
          <strong>{checkName(shownPlace(mirror, t.language, point).check)}</strong>
          <Contributions contributions={contributionsOf(view.confirms)} Photo={Thumbnail} />
        </li>
      )}
    </LongList>
  );
}
