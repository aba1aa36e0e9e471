import { checkName } from '../../../shared/checklists/checklist.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import type { Replacement } from '../../../shared/checks/meter.ts';
import type { Point } from '../../../shared/equipment/register.ts';
import type { Language } from '../../../shared/words/languages.ts';
import type { Mirror } from '../../view/mirror.ts';
import { pointReadings } from '../../view/readings.ts';
import { shownName, shownPlace, viewEquipment } from './view.ts';

export interface NewMeter {
  /** When its first reading was taken. */
  atMs: number;
  replaced: Replacement;
}

/** The latest replacement among the readings that this tablet has of a point. */
export function newMeterOf(mirror: Mirror, { checks }: Point): NewMeter | undefined {
  const last = pointReadings(mirror, checks, ({ replaced }) => replaced !== undefined).at(-1);
  return last?.replaced && { atMs: last.atMs, replaced: last.replaced };
}

export function meterPoints(mirror: Mirror): Point[] {
  const { entries, pointsOn } = viewEquipment(mirror);
  return [...new Set(entries.flatMap(({ id }) => pointsOn(id)))].filter(({ checks }) =>
    checks.some(({ check }) => measureOf(check)?.meter),
  );
}

/** Its machine and its check: in an operator's language, or else as the checklist has them. */
export function meterName(mirror: Mirror, point: Point, language?: Language): string {
  const { equipment, checks } = point;
  const { check } = language ? shownPlace(mirror, language, point) : checks[0];
  const machine = language ? shownName(mirror, language, equipment) : equipment.name;
  return `${machine}: ${checkName(check)}`;
}
