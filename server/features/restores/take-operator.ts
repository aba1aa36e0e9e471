import * as z from 'zod';
import { changesBetween } from '../../../shared/log/changes.ts';
import { isDisabledEverywhere, operatorSchema } from '../../../shared/operators/api.ts';
import { endsSooner } from '../../../shared/operators/end-date.ts';
import { NO_PIN } from '../../../shared/operators/pin.ts';
import { operatorNeed } from '../../../shared/protocol/needs.ts';
import { filledText, text, uuid } from '../../../shared/text.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { operators } from '../operators/tables.ts';
import { changedAtMs } from './seal-rows.ts';
import type { Provenance, Taker } from './taker.ts';

const pinHashSchema = z.object({
  salt: text(100),
  iterations: z.int().min(1).max(1e6),
  hash: text(100),
});
const schema = operatorSchema.extend({
  id: uuid,
  name: filledText(100),
  onlyOn: z.array(uuid).max(1000).optional(),
  // A file has only a hash of it.
  pin: pinHashSchema.catch(NO_PIN),
});
type Given = z.infer<typeof schema>;
type Stored = typeof operators.$inferSelect;

/** The tablets on which the row lets its operator work. */
function tabletsOf({ disabled, onlyOn = [] }: Given, { tabletId }: Provenance): string[] {
  return disabled || !tabletId ? onlyOn : [...new Set([...onlyOn, tabletId])];
}

async function add(write: SiteWrite, given: Given, provenance: Provenance): Promise<void> {
  const { id, name, pin, language, crews, endDate } = given;
  const { asOfMs, unproved } = provenance;
  const wasDisabled = isDisabledEverywhere(given);
  // An admin's word enables them. A seal shows only that they were enabled once.
  const access = unproved
    ? { disabled: wasDisabled, unprovedUntilMs: write.nowMs }
    : {
        disabled: true,
        onlyOn: wasDisabled ? null : tabletsOf(given, provenance),
        unprovedUntilMs: given.unprovedUntilMs,
      };
  const data = { name, asOfMs, unproved, disabled: wasDisabled || undefined };
  write.append({ type: 'operator.returned', subject: id, data });
  await write.insert(operators, { id, name, pin, language, crews, endDate, ...access });
}

async function change(
  write: SiteWrite,
  stored: Stored,
  given: Given,
  provenance: Provenance,
): Promise<void> {
  const storedAtMs = await changedAtMs(write, stored);
  const isNewer = provenance.asOfMs > storedAtMs && !provenance.undoneAtMs;
  const after = { ...stored };
  const { name, language = null, crews = null } = given;
  if (isNewer) Object.assign(after, { name, language, crews });
  if (isNewer && endsSooner(given, stored)) after.endDate = given.endDate ?? null;
  if (given.pin.hash && (isNewer || (!stored.pin.hash && provenance.asOfMs === storedAtMs)))
    after.pin = given.pin;
  if (isNewer && isDisabledEverywhere(given))
    Object.assign(after, { disabled: true, onlyOn: null });
  else if (stored.onlyOn)
    after.onlyOn = [...new Set([...stored.onlyOn, ...tabletsOf(given, provenance)])];

  const pinReset = after.pin.hash !== stored.pin.hash || undefined;
  const disabled = isDisabledEverywhere(after) !== isDisabledEverywhere(stored) || undefined;
  const isSame = changesBetween(stored, after).length === 0;
  if (isSame && !pinReset && !disabled && after.onlyOn?.length === stored.onlyOn?.length) return;

  const asOfMs = isNewer ? provenance.asOfMs : storedAtMs;
  const data = { name: after.name, asOfMs, pinReset, disabled };
  const seq = write.append({ type: 'operator.returned', subject: stored.id, data });
  await write.save(operators, [{ ...after, seq }]);
}

/** A row that comes back can change an operator's name, PIN and crews, and take access away, but never give it (R2). */
export const operatorTaker: Taker<Given> = {
  schema,
  need: ({ id }) => operatorNeed(id),
  title: ({ name }) => name,
  fillsGap: async ({ find }, { id }) => !(await find(operators, { id })),
  async take(write, given, provenance) {
    const stored = await write.find(operators, { id: given.id });
    await (stored ? change(write, stored, given, provenance) : add(write, given, provenance));
  },
};

/** For an operator whom no tablet gave back, and whom an admin has named. */
export function addNamedOperator(write: SiteWrite, id: string, name: string): Promise<void> {
  return add(
    write,
    { id, name, disabled: true, pin: NO_PIN },
    { asOfMs: write.nowMs, unproved: true },
  );
}
