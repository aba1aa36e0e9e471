import { type Answer, answerKey } from '../../../shared/answers/answer.ts';
import type { Finding } from '../../../shared/findings/finding.ts';
import type { Handover } from '../../../shared/handover/handover.ts';
import { type Need, worstFirst } from '../../../shared/inbox/need.ts';
import {
  conflictOnShift,
  findingOnShift,
  handoverOnShift,
  replyOnShift,
  unfinishedOnShift,
  windowOnShift,
} from '../../../shared/inbox/on-shift.ts';
import { operatorTaskNeed } from '../../../shared/inbox/rule.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import type { Task } from '../../../shared/tasks/task.ts';
import type { WindowView } from '../../../shared/windows/window.ts';
import { viewTasks } from '../../tasks/view-tasks.ts';
import type { Mirror } from '../../view/mirror.ts';
import { viewRounds } from '../../view/rounds.ts';
import { readReplies } from '../findings/read-replies.ts';
import { viewFindings } from '../findings/view.ts';
import { viewHandovers } from '../handover/view.ts';
import { openConflicts } from '../outbox/attention.ts';
import type { WindowGroups } from '../windows/groups.ts';

interface Subjects {
  handover: Handover;
  finding: Finding;
  reply: Finding;
  window: WindowView;
  round: Round;
  task: Task;
  conflict: Answer;
}
type Kind = keyof Subjects;

export type ToDo = {
  [K in Kind]: { kind: K; key: string; need: Need; subject: Subjects[K] };
}[Kind];

/** What the inbox's rule asks of this operator, worst first. It needs no signal. */
export function toDoOf(
  mirror: Mirror,
  operatorId: string,
  windows: WindowGroups,
  nowMs: number,
): ToDo[] {
  const crews = mirror.row('operator', operatorId)?.crews;
  const readIds = readReplies(mirror, operatorId);
  const onShift = { operatorId, crews, readIds, tabletId: mirror.link?.deviceId };
  const inWindows = new Set(Object.values(windows).flatMap((all) => all.map((w) => w.roundId)));
  const all: ToDo[] = [];
  function add<K extends Kind>(kind: K, id: string, subject: Subjects[K], need?: Need): void {
    if (need) all.push({ kind, key: `${kind}/${id}`, need, subject } as ToDo);
  }

  for (const each of viewHandovers(mirror).waiting)
    add('handover', each.id, each, handoverOnShift(each, onShift, nowMs));
  for (const each of viewFindings(mirror).byId.values()) {
    const reply = replyOnShift(each, onShift, nowMs);
    add(reply ? 'reply' : 'finding', each.id, each, reply ?? findingOnShift(each));
  }
  for (const each of windows.due) add('window', each.roundId, each, windowOnShift(each, onShift));
  for (const each of viewRounds(mirror).values())
    if (!inWindows.has(each.id)) add('round', each.id, each, unfinishedOnShift(each, nowMs));
  for (const each of viewTasks(mirror))
    add('task', each.id, each, operatorTaskNeed(each, operatorId));
  for (const each of openConflicts(mirror))
    add('conflict', answerKey(each.roundId, each.checkId), each, conflictOnShift(each, onShift));
  return all.sort((a, b) => worstFirst(a.need, b.need));
}

/** Counted by kind, so that ten findings cannot hide the round that is due. */
const SHOWN_AT_FIRST: Record<Kind, number> = {
  handover: 1,
  finding: 2,
  reply: 2,
  window: Infinity,
  round: 3,
  task: 2,
  conflict: 1,
};

/** The worst few of each kind, in their order. */
export function shortList(all: ToDo[]): ToDo[] {
  const left = { ...SHOWN_AT_FIRST };
  return all.filter(({ kind }) => left[kind]-- > 0);
}
