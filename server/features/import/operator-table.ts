import { Problem } from '../../../shared/api/problems.ts';
import type { ChangedOperator } from '../../../shared/import/operators/api.ts';
import {
  nameKey,
  type OperatorFault,
  type OperatorRow,
  type OperatorTable,
} from '../../../shared/import/operators/table.ts';
import { changesBetween } from '../../../shared/log/changes.ts';
import type { Operator, OperatorChange } from '../../../shared/operators/api.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { wordsIn } from '../../core/words.ts';
import { changeOperator, createOperator, operatorsOf } from '../operators/operators.ts';

interface Step {
  before?: Operator;
  after: ChangedOperator;
  change: OperatorChange;
}

function stepOf(
  { name, pin, ...row }: OperatorRow,
  before: Operator | undefined,
): Step | undefined {
  const lackedPin = !before || before.lacksPin;
  const { crews, endDate, language, disabled = before?.disabled ?? false } = { ...before, ...row };
  const after = {
    ...{ name: before?.name ?? name, isNew: !before, disabled },
    crews: crews?.length ? crews : undefined,
    endDate: endDate ?? undefined,
    language: language ?? undefined,
    lacksPin: (lackedPin && !pin) || undefined,
  };
  const change = {
    ...row,
    // An old table that is read again must not bring back a PIN that has since been reset.
    pin: lackedPin ? pin : undefined,
    disabled: disabled === (before?.disabled ?? false) ? undefined : disabled,
  };
  const isSame = before && !change.pin && changesBetween(before, after).length === 0;
  return isSame ? undefined : { before, after, change };
}

/** Operators are matched by name. Those whom the table lacks are left alone. */
export function stepsOf({ rows, faults }: OperatorTable, operators: Operator[]): Step[] {
  if (faults.length > 0) return [];
  const byName = new Map(operators.map((each) => [nameKey(each.name), each]));
  return rows.flatMap((row) => stepOf(row, byName.get(nameKey(row.name))) ?? []);
}

function faultText({ source, code, text }: OperatorFault): string {
  const cause = wordsIn('en')(`operators.fault.${code}`);
  return `Row ${source.row}: ${text && `"${text}": `}${cause}`;
}

export async function saveOperators(
  write: SiteWrite,
  table: OperatorTable,
): Promise<ChangedOperator[]> {
  const [fault] = table.faults;
  if (fault) throw new Problem('unreadable_file', faultText(fault));
  const steps = stepsOf(table, await operatorsOf(write.tx, write.site.id));
  for (const { before, after, change } of steps) {
    if (before) await changeOperator(write, before.id, change);
    else await createOperator(write, after.name, change.pin, change);
  }
  return steps.map(({ after }) => after);
}
