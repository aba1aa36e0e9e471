import { found } from '../../server/core/api/route.ts';
import type { Replacement } from '../../shared/checks/meter.ts';
import type { WindowView } from '../../shared/windows/window.ts';
import { createDrafts } from '../../web/tablet/drafts/drafts.ts';
import { draftsOf } from '../../web/tablet/drafts/own-drafts.ts';
import { createController } from '../../web/tablet/rounds/controller.ts';
import { meterFields } from '../../web/tablet/rounds/meter-entry.ts';
import { questionAbout } from '../../web/tablet/rounds/reading-entry.ts';
import { openTabletAnswers } from '../../web/tablet/rounds/tablet-answers.ts';
import { refToWalk } from '../../web/view/round-terms.ts';
import { checklistVersion } from '../../web/view/rounds.ts';
import type { realTablet } from '../recovery/plant.ts';

export const DAILY = `Section,Equipment code,Check,Unit,Min,Max,Critical min,Critical max,Formula,Meter,Max per day,Critical instruction,Number to call,Documents,Schedule
Boiler 1,B-1,Flow,°C,70,90,,,,,,,,,daily at 06:00
Boiler 1,B-1,Return,°C,,,,,,,,,,,
Boiler 1,B-1,Delta T,K,8,20,,,[Flow] - [Return],,,,,,
Boiler 1,B-1,Water pH,,10.5,12,9,12.8,,,,Blow down and retest.,555 0100,,
Feed pump 1,P-1,Discharge pressure,bar,6,9,,,,,,,,,
Gas meter,GM-1,Gas,m³,,,,,,yes,600,,,,
`;

export const QUARTERLY = `Section,Equipment code,Check,Type,Unit,Min,Max,Severity,Documents,Schedule,Starting,Window,Notice
Boiler 1,B-1,Safety valve lifts,status,,,,critical,valves.pdf,quarterly on the first Tuesday,2027-02-01,1 month,2 weeks
Feed pump 1,P-1,Discharge pressure,reading,bar,6,9,,,,,,
`;

export type Seen = number | 'ok' | { reading: number; replaced: Replacement };

/** Walks a round through the tablet's own controller, giving what each check that it offers asks. */
export async function walk(
  tablet: Awaited<ReturnType<typeof realTablet>>,
  operatorId: string,
  { roundId, checklistId, scheduleId, opensAtMs }: WindowView,
  seen: Record<string, Seen>,
) {
  const checklist = found(checklistVersion(tablet.screen(), checklistId));
  const round = await refToWalk(tablet.screen(), roundId, checklist, { scheduleId, opensAtMs });
  const answers = openTabletAnswers(
    tablet.mirror,
    (intents) => tablet.record({ operatorId }, intents),
    round,
  );
  const controller = createController(checklist, answers, draftsOf(createDrafts(), operatorId));
  const [questioned, previous]: [string[], Record<string, number | undefined>] = [[], {}];

  for (let hand = controller.hand.get(); hand; hand = controller.hand.get()) {
    const { place, shown, reading: held } = hand;
    const given = found(seen[place.check.label]);
    if (given === 'ok' || !held) {
      await controller.answer(place, { value: { status: 'ok' }, shown });
      continue;
    }
    const { reading, replaced } =
      typeof given === 'number' ? { reading: given, replaced: undefined } : given;
    previous[place.check.label] = held.earlier.at(-1)?.reading;
    if (!replaced && questionAbout(String(reading), held)) questioned.push(place.check.label);
    await controller.answer(place, {
      value: { reading },
      shown,
      ...meterFields(held, String(reading), replaced),
    });
  }
  await tablet.tap(operatorId, { kind: 'sign', body: { round, finishes: true } });
  const critical = controller.critical.get().map(({ place }) => place.check.label);
  return { questioned, previous, critical };
}
