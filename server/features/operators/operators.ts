import { eq } from 'drizzle-orm';
import { Problem } from '../../../shared/api/problems.ts';
import { changesBetween } from '../../../shared/log/changes.ts';
import type { Operator } from '../../../shared/operators/api.ts';
import { hashPin } from '../../../shared/operators/pin.ts';
import type { Rows } from '../../../shared/protocol/rows.ts';
import type { Language } from '../../../shared/words/languages.ts';
import { found } from '../../core/api/route.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { keyedBy, type Store } from '../../core/sync/store.ts';
import type { Db } from '../../platform/database.ts';
import { alphabetically } from '../../platform/plain-text.ts';
import { operators } from './tables.ts';

function toOperator(record: typeof operators.$inferSelect): Operator {
  const { id, name, disabled, language, onlyOn, unprovedUntilMs } = record;
  return {
    ...{ id, name, disabled },
    language: language ?? undefined,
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
    .orderBy(operators.disabled, alphabetically(operators.name));
  return rows.map(toOperator);
}

/** Operators pick their name from a list, so two alike would credit work to the wrong person. */
async function claimName(write: SiteWrite, operatorId: string, name: string): Promise<void> {
  const others = (await operatorsOf(write.tx, write.site.id)).filter(({ id }) => id !== operatorId);
  if (others.some((other) => other.name.toLowerCase() === name.toLowerCase())) {
    throw new Problem('taken', `Another operator is called ${name}.`);
  }
}

export async function createOperator(
  write: SiteWrite,
  typedName: string,
  pin: string,
): Promise<Operator> {
  const operator = { id: write.newId(), name: typedName.trim(), disabled: false };
  await claimName(write, operator.id, operator.name);
  write.append({ type: 'operator.added', subject: operator.id, data: { name: operator.name } });
  await write.insert(operators, { ...operator, pin: await hashPin(pin, write.newId()) });
  return operator;
}

export async function changeOperator(
  write: SiteWrite,
  operatorId: string,
  change: { name?: string; pin?: string; disabled?: boolean; language?: Language | null },
): Promise<Operator> {
  const { disabled, language } = change;
  const name = change.name?.trim();
  if (name !== undefined) await claimName(write, operatorId, name);
  const pin = change.pin === undefined ? undefined : await hashPin(change.pin, write.newId());
  const before = found(await write.find(operators, { id: operatorId }));
  const after = {
    ...before,
    name: name ?? before.name,
    disabled: disabled ?? before.disabled,
    language: language === undefined ? before.language : language,
    // Enabling and disabling both settle where an operator who came back may work.
    onlyOn: disabled === undefined ? before.onlyOn : null,
  };
  const data = { name, disabled, pinReset: pin && true, changes: changesBetween(before, after) };
  write.append({ type: 'operator.updated', subject: operatorId, data });
  await write.update(operators, before, { name, pin, disabled, language, onlyOn: after.onlyOn });
  return toOperator(after);
}

export const operatorStore: Store<Rows['operator'], typeof operators> = {
  ...keyedBy(operators, 'id'),
  toRow: (record) => ({ ...toOperator(record), pin: record.pin }),
};
