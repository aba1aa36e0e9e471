import type { Check, ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { checksOf } from '../../../shared/checklists/checklist.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import { abnormalRate } from '../../../shared/checks/measure.ts';
import { checksOfPoint } from '../../../shared/equipment/register.ts';
import { usesByRound } from '../../../shared/readings/use.ts';
import type { Words } from '../../../shared/words/words.ts';
import { readRegister } from '../equipment/read-register.ts';
import { meterReadings } from '../rounds/meter-readings.ts';
import type { Scope } from './scope.ts';
import { meterLineKeys } from './sheet-lines.ts';
import type { Cell } from './workbook.ts';

/** A meter's cells of use in one round, by line, for the check as it was answered there. */
export type UsageCells = (roundId: string, check: Check) => [key: string, cell: Cell][];

/** Use is worked out over the whole point, so a reading on another checklist splits it as it does elsewhere. */
export async function sheetUse(
  scope: Scope,
  versions: ChecklistVersion[],
  t: Words,
): Promise<UsageCells> {
  const { db, site, fromMs, toMs } = scope;
  const meters = new Map(
    versions.flatMap((version) =>
      checksOf(version)
        .filter((check) => measureOf(check)?.meter)
        .map((check) => [check.id, { checklistId: version.id, checkId: check.id }] as const),
    ),
  );
  if (meters.size === 0) return () => [];
  const register = await readRegister(db, site.id);
  const checks = [...meters.values()].flatMap((meter) => checksOfPoint(register, meter));
  const readingsOf = await meterReadings(db, site.id, checks, { fromMs, toMs });

  const byCheck = new Map(
    [...meters].map(([id, meter]) => [
      id,
      usesByRound(checksOfPoint(register, meter).flatMap(readingsOf)),
    ]),
  );

  return (roundId, check) => {
    const use = byCheck.get(check.id)?.get(roundId);
    if (!use) return [];
    const { amount = null, perDay = null, across, isPartial } = use;
    const word = isPartial ? t('meter.newOnly') : across && t(`meter.across.${across}`);
    const look = abnormalRate(measureOf(check) ?? {}, use) && 'abnormal';
    const keys = meterLineKeys(check);
    return [
      [keys.amount, { value: amount, word }],
      [keys.perDay, { value: perDay, look }],
    ];
  };
}
