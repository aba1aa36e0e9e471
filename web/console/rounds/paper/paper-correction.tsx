import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import type { Intent } from '../../../../shared/protocol/request.ts';
import type { RoundRecord } from '../../../../shared/rounds/api.ts';
import { type Paper, samePaper } from '../../../../shared/sync/stamp.ts';
import { Tick } from '../../../ui/field.tsx';
import { useTimeText } from '../../../ui/time.ts';
import { useWords } from '../../../ui/words.ts';
import { useSite } from '../../api.ts';
import { type DatedIntent, useRequests } from '../../requests.ts';
import { type Fields, FormDialog } from '../../shell/form.tsx';
import { ReasonInput } from '../reason-input.tsx';
import { refOf } from '../round-ref.ts';
import { useTerms } from '../use-terms.ts';
import { corrections, isAllFrom, move } from './corrections.ts';
import { localText, localTimeMs, ObservedFields } from './observed-fields.tsx';
import { isOpenAt, useUnfinishedWindows } from './open-windows.ts';

interface PaperCorrectionProps {
  record: RoundRecord;
  wrong: Paper;
  onClose(): void;
}

export default function PaperCorrection({
  record,
  wrong,
  onClose,
}: PaperCorrectionProps): ReactNode {
  const t = useWords();
  const { timeZone } = useSite();
  const requests = useRequests();
  const [observedAt, setObservedAt] = useState(() => localText(wrong.observedAtMs, timeZone));
  const [moves, setMoves] = useState(true);
  const { dateTime } = useTimeText();
  const termsFor = useTerms();
  const [, navigate] = useLocation();
  const { id, checklistId, window, finished } = record.round;
  const observedAtMs = localTimeMs(observedAt, timeZone) ?? wrong.observedAtMs;
  const holding = useUnfinishedWindows(checklistId).find((each) => isOpenAt(each, observedAtMs));
  const elsewhere = holding?.roundId !== id && isAllFrom(wrong, record) ? holding : undefined;
  const target = moves ? elsewhere : undefined;

  function submit(field: Fields): void {
    const paper = { observedBy: field('observedBy').trim(), observedAtMs };
    const change = { wrong, paper, reason: field('reason').trim() || undefined };
    const dated = (intents: Intent[]): DatedIntent[] =>
      intents.map((intent) => ({ ...intent, createdAtMs: observedAtMs }));
    if (target) {
      const named = { scheduleId: target.scheduleId, opensAtMs: target.opensAtMs };
      const terms = termsFor?.(named, target.round);
      const into = { ...refOf(record.round), id: target.roundId, window: named, terms };
      const onSuccess = (): void => navigate(`/rounds/${into.id}`);
      requests.mutate(dated(move(record, into, change)), { onSuccess });
    } else if (samePaper(paper, wrong)) onClose();
    else requests.mutate(dated(corrections(record, change)), { onSuccess: onClose });
  }
  return (
    <FormDialog
      title={t('rounds.correctPaper')}
      change={{ error: requests.error, isPending: requests.isPending || !termsFor }}
      onSubmit={submit}
      onClose={onClose}
    >
      <ObservedFields
        observedBy={wrong.observedBy}
        observedAt={observedAt}
        onTime={setObservedAt}
        opensAtMs={target ? undefined : window?.opensAtMs}
      />
      {elsewhere && (
        <Tick
          label={t('paper.moveTo', {
            time: dateTime(elsewhere.opensAtMs),
            name: elsewhere.scheduleName,
          })}
          checked={moves}
          onChange={(event) => setMoves(event.target.checked)}
        />
      )}
      <ReasonInput finished={finished !== undefined} />
    </FormDialog>
  );
}
