import type { ReactNode } from 'react';
import type { Answer } from '../../../../shared/answers/answer.ts';
import type { VersionOf } from '../../../../shared/answers/as-answered.ts';
import { enteredOf } from '../../../../shared/calculations/in-round.ts';
import { type Worked, workOut } from '../../../../shared/calculations/work-out.ts';
import { type ChecklistVersion, checkName } from '../../../../shared/checklists/checklist.ts';
import { linksIn } from '../../../../shared/checklists/formulas/links.ts';
import { equationAt, limitsTextAt } from '../../../../shared/checklists/formulas/text.ts';
import { placesByCheck } from '../../../../shared/checklists/places.ts';
import { readTyped } from '../../../../shared/rounds/paper.ts';
import { AbnormalBadge } from '../../../ui/abnormal-badge.tsx';
import { useValueText } from '../../../ui/answer-text.ts';
import { LackWord } from '../worked-view.tsx';

/** The derived checks of a paper round, from what has been typed and what the round already has. */
export function workOutTyped(
  checklist: ChecklistVersion,
  fields: Record<string, string>,
  answers: Map<string, Answer>,
  versionOf: VersionOf,
): Map<string, Worked> {
  function enteredFor(checkId: string): ReturnType<typeof enteredOf> {
    const check = placesByCheck(checklist).get(checkId)?.check;
    const given = check && readTyped(check, fields[checkId] ?? '');
    return given && 'value' in given && given.value ? given : enteredOf(answers.get(checkId));
  }
  const all = [...linksIn(checklist).derived];
  return new Map(
    all.map(([id, each]) => [id, workOut(checklist, each, { enteredFor, versionOf })]),
  );
}

/** It keeps the number that it has on the paper, and Enter passes over it. */
export function WorkedRow({ number, worked }: { number: number; worked: Worked }): ReactNode {
  const { check, value, decimals, lack } = worked;
  const valueText = useValueText();
  return (
    <li className="typed-row">
      <span className="muted">{number}</span>
      <div>
        {checkName(check)}
        <div className="muted small">{limitsTextAt(worked)}</div>
      </div>
      <span className="muted small">{equationAt(worked)}</span>
      <output className="marks" aria-label={checkName(check)}>
        {lack ? <LackWord lack={lack} /> : <strong>{valueText(value, check, decimals)}</strong>}
        <AbnormalBadge {...worked} />
      </output>
    </li>
  );
}
