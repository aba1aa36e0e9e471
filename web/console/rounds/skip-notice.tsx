import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Round } from '../../../shared/rounds/round.ts';
import { skipIdsOf, skipReason } from '../../../shared/rounds/skips.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useMay } from '../api.ts';
import { useRequests } from '../requests.ts';
import { Failure } from '../shell/loaded.tsx';
import { refOf } from './round-ref.ts';

/** Who skipped a round and why, or `children` in place of that, with the way back. */
export function SkipNotice({ round, children }: { round: Round; children?: ReactNode }): ReactNode {
  const t = useWords();
  const mayAct = useMay('supervisor');
  const requests = useRequests();
  const { skipped, finished } = round;
  if (!skipped || finished) return null;
  const body = { round: refOf(round), skips: skipIdsOf(round) };
  return (
    <Notice>
      <div className="stack notice-action">
        {children ??
          t('window.skippedBy', { name: skipped.by.name, reason: skipReason(skipped, t) })}
        {mayAct && (
          <Button
            icon={Undo2}
            disabled={requests.isPending}
            onClick={() => requests.mutate([{ kind: 'unskip', body }])}
          >
            {t('window.undoSkip')}
          </Button>
        )}
        <Failure error={requests.error} />
      </div>
    </Notice>
  );
}
