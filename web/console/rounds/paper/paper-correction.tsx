import { type ReactNode, useState } from 'react';
import { liveConfirms, observationOf } from '../../../../shared/answers/answer.ts';
import { valueCredit } from '../../../../shared/answers/credits.ts';
import type { RoundRecord } from '../../../../shared/rounds/api.ts';
import { type Paper, samePaper } from '../../../../shared/sync/stamp.ts';
import { useCommonStrings } from '../../../ui/common-strings.ts';
import { useSite } from '../../api.ts';
import { type DatedIntent, useRequests } from '../../requests.ts';
import { type Fields, FormDialog } from '../../shell/form.tsx';
import { ReasonInput } from '../reason-input.tsx';
import { refOf } from '../round-ref.ts';
import { useRoundStrings } from '../strings.ts';
import { localText, localTimeMs, ObservedFields } from './observed-fields.tsx';

/** Each answer from that paper is given again, and replaces only itself. */
function corrections(
  { round, answers }: RoundRecord,
  wrong: Paper,
  paper: Paper,
  reason?: string,
): DatedIntent[] {
  const confirms = answers.flatMap((answer) =>
    liveConfirms(answer)
      .filter((confirm) => samePaper(valueCredit(confirm).paper, wrong))
      .map(
        (confirm): DatedIntent => ({
          kind: 'confirm',
          createdAtMs: paper.observedAtMs,
          body: {
            ...observationOf(confirm.value, [confirm]),
            ...{ round: refOf(round, confirm.checklistVersion), checkId: answer.checkId },
            ...{ seen: [confirm.requestId], paper, reason },
          },
        }),
      ),
  );
  const body = { round: refOf(round), finishes: false, note: reason, paper, corrects: wrong };
  return [...confirms, { kind: 'sign', body, createdAtMs: paper.observedAtMs }];
}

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
  const t = useRoundStrings();
  const { timeZone } = useSite();
  const requests = useRequests();
  const [observedAt, setObservedAt] = useState(() => localText(wrong.observedAtMs, timeZone));
  const { window, finished } = record.round;

  function submit(field: Fields): void {
    const observedAtMs = localTimeMs(observedAt, timeZone) ?? wrong.observedAtMs;
    const paper = { observedBy: field('observedBy').trim(), observedAtMs };
    const reason = field('reason').trim() || undefined;
    if (samePaper(paper, wrong)) onClose();
    else requests.mutate(corrections(record, wrong, paper, reason), { onSuccess: onClose });
  }
  return (
    <FormDialog
      title={t('correctPaper')}
      submitLabel={useCommonStrings()('save')}
      change={requests}
      onSubmit={submit}
      onClose={onClose}
    >
      <ObservedFields
        observedBy={wrong.observedBy}
        observedAt={observedAt}
        onTime={setObservedAt}
        opensAtMs={window?.opensAtMs}
      />
      <ReasonInput finished={finished !== undefined} />
    </FormDialog>
  );
}
