import {
  type Confirm,
  liveConfirms,
  observationOf,
  seenOf,
} from '../../../../shared/answers/answer.ts';
import { valueCredit } from '../../../../shared/answers/credits.ts';
import type { RoundRef } from '../../../../shared/answers/round-ref.ts';
import type { Intent } from '../../../../shared/protocol/request.ts';
import type { RoundRecord } from '../../../../shared/rounds/api.ts';
import { type Paper, samePaper } from '../../../../shared/sync/stamp.ts';
import { refOf } from '../round-ref.ts';

export interface PaperChange {
  wrong: Paper;
  paper: Paper;
  reason: string | undefined;
}

function isFrom(paper: Paper, confirm: Confirm): boolean {
  return samePaper(valueCredit(confirm).paper, paper);
}

/** A round can be moved only if it holds nothing but that paper. */
export function isAllFrom(paper: Paper, { round, answers }: RoundRecord): boolean {
  const confirms = answers.flatMap(liveConfirms).filter(({ value }) => value !== null);
  return (
    samePaper(round.started.paper, paper) &&
    confirms.every((each) => isFrom(paper, each) && !each.credits)
  );
}

/** The paper's answers, given again in `into`. In their own round, each replaces only itself. */
function givenAgain(
  { round, answers }: RoundRecord,
  into: RoundRef,
  { wrong, paper, reason }: PaperChange,
): Intent[] {
  return answers.flatMap((answer) =>
    liveConfirms(answer)
      .filter((confirm) => confirm.value !== null && isFrom(wrong, confirm))
      .map((confirm) => ({
        kind: 'confirm',
        body: {
          ...observationOf(confirm.value, [confirm]),
          round: { ...into, checklistVersion: confirm.checklistVersion },
          ...{ checkId: answer.checkId, paper, reason },
          seen: into.id === round.id ? [confirm.requestId] : [],
        },
      })),
  );
}

export function corrections(record: RoundRecord, change: PaperChange): Intent[] {
  const { wrong, paper, reason } = change;
  const round = refOf(record.round);
  const body = { round, finishes: false, note: reason, paper, corrects: wrong };
  return [...givenAgain(record, round, change), { kind: 'sign', body }];
}

/** The paper is typed into the other round first, so that a failure halfway loses nothing. */
export function move(record: RoundRecord, into: RoundRef, change: PaperChange): Intent[] {
  const { wrong, paper, reason } = change;
  const round = refOf(record.round);
  const unticks = record.answers.map(
    (answer): Intent => ({
      kind: 'confirm',
      body: { round, checkId: answer.checkId, value: null, seen: seenOf(answer), paper, reason },
    }),
  );
  return [
    ...givenAgain(record, into, change),
    { kind: 'sign', body: { round: into, finishes: !!record.round.finished, paper } },
    ...unticks,
    {
      kind: 'sign',
      body: { round, finishes: false, note: reason, paper, corrects: wrong, movedTo: into.id },
    },
  ];
}
