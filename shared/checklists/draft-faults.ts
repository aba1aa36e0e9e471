import type * as z from 'zod';
import { type ChecklistContent, checklistContentSchema } from './checklist.ts';
import { type Field, nameOf } from './diff.ts';
import { type Fault, faultsOf } from './faults.ts';

/** The id is empty for a fault of the checklist as a whole. */
export interface DraftFault extends Omit<Fault, 'code'> {
  code:
    | Fault['code']
    | 'no_sections'
    | 'no_checks'
    | 'option_count'
    | 'not_a_number'
    | 'no_time'
    | 'no_answer'
    | 'empty'
    | 'too_long'
    | 'unstorable';
  field?: Field;
}

function codeOf(issue: z.core.$ZodIssue, [field, inner]: PropertyKey[]): DraftFault['code'] {
  if (field === 'sections') return issue.code === 'too_big' ? 'too_many_checks' : 'no_sections';
  if (field === 'checks') return issue.code === 'too_big' ? 'too_many_checks' : 'no_checks';
  if (issue.code === 'invalid_type' && issue.expected === 'number') return 'not_a_number';
  if (field === 'multiplier' || field === 'rollsOverAt') return 'not_a_number';
  if (field === 'appliesWhen') return inner === 'hours' ? 'no_time' : 'no_answer';
  if (field === 'options' && inner === undefined) return 'option_count';
  if (issue.code === 'too_big') return 'too_long';
  return issue.code === 'custom' ? 'unstorable' : 'empty';
}

function faultOfIssue(content: ChecklistContent, issue: z.core.$ZodIssue): DraftFault {
  const [, sectionIndex, list, checkIndex] = issue.path;
  const section = content.sections[Number(sectionIndex)];
  const check = list === 'checks' ? section?.checks[Number(checkIndex)] : undefined;
  const item = check ?? section;
  const path = issue.path.slice((section ? 2 : 0) + (check ? 2 : 0));
  const isList = path[0] === 'sections' || path[0] === 'checks';
  return {
    code: codeOf(issue, path),
    id: item?.id ?? '',
    name: nameOf(item ?? content),
    field: isList ? undefined : (path[0] as Field),
  };
}

/** All that keeps work in progress from being published, each tied to its section or check. */
export function draftFaults(content: ChecklistContent): DraftFault[] {
  const issues = checklistContentSchema.safeParse(content).error?.issues ?? [];
  const faults: DraftFault[] = [
    ...issues.map((issue) => faultOfIssue(content, issue)),
    ...faultsOf(content),
  ];
  return [
    ...new Map(faults.map((each) => [`${each.id} ${each.code} ${each.field}`, each])).values(),
  ];
}
