import { CalendarClock } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import type { RoundRecord } from '../../../../shared/rounds/api.ts';
import { papersOf } from '../../../../shared/rounds/paper.ts';
import type { Paper } from '../../../../shared/sync/stamp.ts';
import { Button } from '../../../ui/button.tsx';
import { useTimeText } from '../../../ui/time.ts';
import { useWords } from '../../../ui/words.ts';

const PaperCorrection = lazy(() => import('./paper-correction.tsx'));

/** A button for each paper that was typed into a round, to correct who did it and when. */
export function CorrectPaper({ record }: { record: RoundRecord }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const [wrong, setWrong] = useState<Paper>();
  const papers = record.round.unwalked ? [] : papersOf(record);
  return (
    <>
      {papers.map((paper) => {
        const which = `${paper.observedBy}, ${dateTime(paper.observedAtMs)}`;
        return (
          <Button key={which} icon={CalendarClock} onClick={() => setWrong(paper)}>
            {t('rounds.correctPaper')}
            {papers.length > 1 && ` (${which})`}
          </Button>
        );
      })}
      <Suspense>
        {wrong && <PaperCorrection {...{ record, wrong }} onClose={() => setWrong(undefined)} />}
      </Suspense>
    </>
  );
}
