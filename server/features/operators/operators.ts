import { eq } from 'drizzle-orm';
import { Problem } from '../../../shared/api/problems.ts';
import { changesBetween } from '../../../shared/log/changes.ts';
import { byName } from '../../../shared/names.ts';
import type { Operator, OperatorChange } from '../../../shared/operators/api.ts';
import { distinctCrews } from '../../../shared/operators/crews.ts';
import { hashPin, NO_PIN } from '../../../shared/operators/pin.ts';
import type { Rows } from '../../../shared/protocol/rows.ts';
import { found } from '../../core/api/route.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { keyedBy, type Store } from '../../core/sync/store.ts';
import type { Db } from '../../platform/database.ts';
import { operators } from './tables.ts';

function toOperator(record: Omit<typeof operators.$inferSelect, 'siteId' | 'seq'>): Operator {
  const { id, name, disabled, language, crews, endDate, onlyOn, unprovedUntilMs } = record;
  return {
    ...{ id, name, disabled },
    language: language ?? undefined,
    crews: crews ?? undefined,
    endDate: endDate ?? undefined,
    onlyOn: onlyOn ?? undefined,
    unprovedUntilMs: unprovedUntilMs ?? undefined,
    lacksPin: record.pin.hash === '' || undefined,
  };
}

export async function operatorsOf(db: Db, siteId: string): Promise<Operator[]> {
  const rows = await db
    .select()
    .from(operators)
    .where(eq(operators.siteId, siteId))
    .orderBy(operators.id);
  return rows
    .sort((a, b) => Number(a.disabled) - Number(b.disabled) || byName(a, b))
    .map(toOperator);
}

/** Operators pick their name from a list, so two alike would credit work to the wrong person. */
async function claimName(write: SiteWrite, operatorId: string, name: string): Promise<void> {
  const others = (await operatorsOf(write.tx, write.site.id)).filter(({ id }) => id !== operatorId);
  if (others.some((other) => other.name.toLowerCase() === name.toLowerCase())) {
    throw new Problem('taken', `Another operator is called ${name}.`);
  }
}

function storedCrews(crews: string[] | undefined): string[] | null {
  return crews?.length ? distinctCrews(crews) : null;
}

/** With no PIN, they are listed as needing one. */
export async function createOperator(
  write: SiteWrite,
  typedName: string,
  pin: string | undefined,
  { crews, endDate = null, language = null, disabled = false }: OperatorChange = {},
): Promise<Operator> {
  const operator = { id: write.newId(), name: typedName.trim(), disabled };
  const terms = { crews: storedCrews(crews), endDate, language };
  const changes = changesBetween({ disabled: false }, { ...terms, disabled });
  await claimName(write, operator.id, operator.name);
  const data = { name: operator.name, changes: changes.length > 0 ? changes : undefined };
  write.append({ type: 'operator.added', subject: operator.id, data });
  const record = { ...operator, ...terms, pin: pin ? await hashPin(pin, write.newId()) : NO_PIN };
  await write.insert(operators, record);
  return toOperator({ ...record, onlyOn: null, unprovedUntilMs: null });
}

export async function changeOperator(
  write: SiteWrite,
  operatorId: string,
  change: OperatorChange,
): Promise<Operator> {
  const { disabled, language, endDate } = change;
  const crews = change.crews && storedCrews(change.crews);
  const name = change.name?.trim();
  if (name !== undefined) await claimName(write, operatorId, name);
  const pin = change.pin === undefined ? undefined : await hashPin(change.pin, write.newId());
  const before = found(await write.find(operators, { id: operatorId }));
  const after = {
    ...before,
    name: name ?? before.name,
    disabled: disabled ?? before.disabled,
    language: language === undefined ? before.language : language,
    crews: crews === undefined ? before.crews : crews,
    endDate: endDate === undefined ? before.endDate : endDate,
    // Enabling and disabling both settle where an operator who came back may work.
    onlyOn: disabled === undefined ? before.onlyOn : null,
  };
  const data = { name, disabled, pinReset: pin && true, changes: changesBetween(before, after) };
  write.append({ type: 'operator.updated', subject: operatorId, data });
  await write.update(operators, before, {
    name,
    pin,
    disabled,
    language,
    crews,
    endDate,
    onlyOn: after.onlyOn,
  });
  return toOperator(after);
}

export const operatorStore: Store<Rows['operator'], typeof operators> = {
  ...keyedBy(operators, 'id'),
  toRow: (record) => ({ ...toOperator(record), pin: record.pin }),
};
