import { type Outage, outageSchema } from '../../../shared/outages/outage.ts';
import { epochMs, filledText, uuid } from '../../../shared/text.ts';
import { outages } from '../outages/tables.ts';
import type { Taker } from './taker.ts';

/** An outage only ever ends early, so of two rows the shorter is the newer. */
export const outageTaker: Taker<Outage> = {
  schema: outageSchema.extend({ id: uuid, fromMs: epochMs, byName: filledText(200) }),
  need: ({ id }) => `outage/${id}`,
  title: ({ reason }) => reason,
  fillsGap: async ({ find }, { id }) => !(await find(outages, { id })),
  async take(write, given, { asOfMs, unproved, undoneAtMs }) {
    const { id, reason, untilMs } = given;
    const stored = await write.find(outages, { id });
    if (stored && (undoneAtMs || stored.untilMs <= untilMs)) return;
    const data = { title: reason, asOfMs, unproved };
    write.append({ type: 'outage.returned', subject: id, data });
    if (stored) await write.update(outages, stored, { untilMs });
    else
      await write.insert(outages, { ...given, untilMs: Math.min(untilMs, undoneAtMs ?? untilMs) });
  },
};
