import * as z from 'zod';
import { calendarDate } from '../calendar-date.ts';
import { SUPERVISORS } from '../sync/kind.ts';
import { filledText } from '../text.ts';
import { webAddress } from '../web-address.ts';
import { actionKind, onFinding } from './kinds.ts';

export const MAX_WORK_ORDER_LENGTH = 100;

export const workOrderInputSchema = z.object({
  number: filledText(MAX_WORK_ORDER_LENGTH),
  url: webAddress.optional(),
});

/** Planning a finding's repair. Tablets never send these, so they stay out of the first script. */
export const findingWorkKinds = {
  'finding.set_due': actionKind({
    body: onFinding.extend({ due: calendarDate.nullable() }),
    since: 2,
    sender: SUPERVISORS,
    act(finding, body) {
      const due = body.due ?? undefined;
      const overdueSinceMs = due === finding.due ? finding.overdueSinceMs : undefined;
      return { action: { kind: 'set_due', due }, change: { due, overdueSinceMs } };
    },
  }),

  'finding.link': actionKind({
    body: onFinding.extend({ workOrder: workOrderInputSchema.nullable() }),
    since: 2,
    sender: SUPERVISORS,
    act(_, body) {
      const workOrder = body.workOrder ?? undefined;
      return { action: { kind: 'link', workOrder }, change: { workOrder } };
    },
  }),

  /** Its event is what the CMMS's channel delivers. */
  'finding.send': actionKind({
    body: onFinding,
    since: 2,
    sender: SUPERVISORS,
    act: () => ({ action: { kind: 'send' } }),
  }),
};
