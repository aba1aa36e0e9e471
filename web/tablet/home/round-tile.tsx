import { CircleCheck, CircleDashed, Play, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { versionAsked } from '../../../shared/rounds/assess.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import { LinkButton } from '../../ui/button.tsx';
import { useGapsText } from '../../ui/gaps.ts';
import { Badge } from '../../ui/notice.tsx';
import { StampLine } from '../../ui/stamp-line.tsx';
import { useWords } from '../../ui/words.ts';
import { viewAssessment } from '../../view/assessment.ts';
import { useMirror } from '../context.ts';
import { roundAddress } from '../rounds/address.ts';
import { shownVersion } from '../shown-version.ts';

const ICONS = { unfinished: Play, skipped: Play, incomplete: CircleDashed, finished: CircleCheck };

/** How far a round has got, and who began or finished it, on whichever tablet. */
export function RoundTile({ round }: { round: Round }): ReactNode {
  const t = useWords();
  const gapsText = useGapsText();
  const mirror = useMirror();
  const assessment = viewAssessment(mirror, round);
  if (!assessment) return null;

  const { state, answered, checkCount, abnormal } = assessment;
  const gaps = round.finished && gapsText(assessment);
  return (
    <li>
      <LinkButton href={roundAddress(round)} icon={ICONS[state]} className="tile">
        <span className="stack tight grow">
          {shownVersion(mirror, t.language, round.checklistId, versionAsked(round))?.title}
          <span className="muted">
            {t('count.answered', { answered, total: checkCount })}
            {gaps && ` · ${gaps}`}
          </span>
          <StampLine stamp={round.finished ?? round.started} />
          {(state === 'incomplete' || abnormal > 0) && (
            <span className="row">
              {state === 'incomplete' && (
                <Badge tone="warn" icon={CircleDashed}>
                  {t('round.state.incomplete')}
                </Badge>
              )}
              {abnormal > 0 && (
                <Badge tone="alarm" icon={TriangleAlert}>
                  {t('count.abnormal', { count: abnormal })}
                </Badge>
              )}
            </span>
          )}
        </span>
      </LinkButton>
    </li>
  );
}
