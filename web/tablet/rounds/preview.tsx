import { type ReactNode, useContext, useMemo } from 'react';
import { confirmOf } from '../../../shared/answers/answer.ts';
import type { ChecklistContent } from '../../../shared/checklists/checklist.ts';
import { roundState } from '../../../shared/rounds/progress.ts';
import { nowMs } from '../../ui/clock.ts';
import { TimeZoneContext } from '../../ui/time.ts';
import type { AnswerView } from '../../view/answer-view.ts';
import { createSignal } from '../signal.ts';
import { createController, PREVIEWER } from './controller.ts';
import type { RoundAnswers } from './round-answers.ts';
import { ControllerContext } from './round-context.ts';
import { RoundView } from './round-view.tsx';

const UNANSWERED: AnswerView = {
  value: null,
  state: undefined,
  confirms: [],
  conflicts: [],
  version: undefined,
  rejection: undefined,
  seen: [],
};
const NO_ROUND = { id: '', checklistId: '', checklistVersion: 0 };
const NO_STAMP = {
  requestId: '',
  seq: 0,
  by: { id: PREVIEWER, name: '' },
  atMs: 0,
  receivedAtMs: 0,
};

/** Its answers have no state, since nothing is stored or sent. */
function answersInMemory(content: ChecklistContent, timeZone: string): RoundAnswers {
  const views = new Map<string, AnswerView>();
  const view = (checkId: string): AnswerView => views.get(checkId) ?? UNANSWERED;
  const given = { outages: [], timeZone, valueOf: (checkId: string) => view(checkId).value };
  const state = createSignal(roundState(content, nowMs(), { timeZone }, given));
  return {
    roundId: NO_ROUND.id,
    view,
    subscribe: state.subscribe,
    state: state.get,
    earlier: () => [],
    meter: () => ({ own: undefined, isFinished: false, isClockInDoubt: false }),
    asAnswered: (check) => check,
    finished: () => false,
    async save(confirms) {
      for (const body of confirms) {
        const confirm = confirmOf({ ...body, round: NO_ROUND }, NO_STAMP);
        views.set(body.checkId, { ...UNANSWERED, value: body.value, confirms: [confirm] });
      }
      state.set({ ...state.get() });
      return { saved: true, entries: [] };
    },
  };
}

/** A checklist as a tablet would show it now. It can be answered, and keeps nothing. */
export function RoundPreview({ content }: { content: ChecklistContent }): ReactNode {
  const timeZone = useContext(TimeZoneContext) ?? 'UTC';
  const controller = useMemo(
    () => createController(content, answersInMemory(content, timeZone)),
    [content, timeZone],
  );
  return (
    <div className="round preview">
      <ControllerContext value={controller}>
        <RoundView title={<strong>{content.title}</strong>} />
      </ControllerContext>
    </div>
  );
}
