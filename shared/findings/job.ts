import type { Equipment } from '../equipment/equipment.ts';
import type { Register } from '../equipment/register.ts';
import { authorName, trustedTimeMs } from '../sync/stamp.ts';
import type { Job } from './events.ts';
import {
  type Action,
  criticalIn,
  type Finding,
  type FindingEntry,
  type FindingRef,
  WORK_ACTIONS,
} from './finding.ts';

/** What it was reported on, or else what its check is about. */
export function machineOf(
  register: Register | undefined,
  { equipmentId, check }: FindingRef,
): Equipment | undefined {
  return register?.get(equipmentId) ?? (check && register?.pointOf(check)?.equipment);
}

/** What has been written on it lately, oldest first. */
export function notesOn({ sightings, actions }: Finding): NonNullable<Job['notes']> {
  return [...sightings, ...actions]
    .flatMap(({ note, stamp }) =>
      note ? { note, by: authorName(stamp), atMs: trustedTimeMs(stamp) } : [],
    )
    .sort((a, b) => a.atMs - b.atMs);
}

export function bearsOnJob(entry: FindingEntry): entry is Action {
  return ['assign', 'close', ...WORK_ACTIONS].includes(entry.kind);
}

/** A finding as its events tell it to another system, which then needs no call to understand them. */
export function jobOf(finding: Finding, register: Register | undefined, action?: Action): Job {
  const { title, place, severity, assignee, due, workOrder, corrected } = finding;
  const machine = machineOf(register, finding);
  const seen = finding.sightings.at(-1);
  return {
    ...{ title, place, severity, assignee, due, workOrder },
    critical: !!criticalIn(finding),
    machine: machine && { id: machine.id, code: machine.code, name: machine.name },
    reading: seen && {
      ...{ value: seen.value, unit: seen.unit, abnormal: seen.abnormal, normal: seen.normal },
      ...{ criticalLimits: seen.critical?.limits, use: seen.use, perDay: seen.perDay },
      ...{ by: authorName(seen.stamp), atMs: seen.observedAtMs, corrected: !!corrected },
      correction: corrected && {
        ...{ value: corrected.to, reason: corrected.note },
        ...{ by: authorName(corrected.stamp), atMs: trustedTimeMs(corrected.stamp) },
      },
    },
    by: action && authorName(action.stamp),
    note: action?.note,
    notes: action?.kind === 'send' ? notesOn(finding) : undefined,
  };
}
