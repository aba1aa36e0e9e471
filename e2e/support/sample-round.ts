import { expect, type Page } from '@playwright/test';
import type { Plant } from '../../server/testing/plant.ts';
import { getAnswerHistory } from '../../shared/answers/api.ts';
import type { SeenRequest } from './fault-proxy.ts';
import { answer, checkOf, expectState } from './round.ts';
import { startRound } from './tablet.ts';

export const RACK = 'Rack temperature control';
export const PORTS = 'Switch ports';
export const POWER = 'Backup power';

export const isSync = ({ path }: SeenRequest) => path.startsWith('/api/v1/sync');
export const carriesWork = (seen: SeenRequest) =>
  isSync(seen) && !seen.body.includes('"requests":[]');

/** Starts the three-check sample, and gives ways to tick it and to see what the server has. */
export async function startSampleRound(page: Page, plant: Plant) {
  await startRound(page, plant.checklist.title);
  await expect(checkOf(page, POWER)).toBeVisible();
  const url = page.url();
  const roundId = new URL(url).pathname.split('/').at(-1) ?? '';
  const idOf = (check: string) => plant.checkIds[[RACK, PORTS, POWER].indexOf(check)] ?? '';
  const history = (check: string) =>
    plant.console.call(getAnswerHistory, { params: { roundId, checkId: idOf(check) } });
  return {
    url,
    ref: { id: roundId, checklistId: plant.checklist.id, checklistVersion: 1 },
    idOf,
    history,
    /** Each confirm that the server has, as "Operator A ok accepted v1". */
    record: async (check: string) =>
      (await history(check)).map(({ confirm: { by, value }, receipt }) =>
        [by.name, ...Object.values(value ?? {}), receipt.outcome, `v${receipt.version}`].join(' '),
      ),
    /** Waits until the tap is on disk. Use it only where nothing can be sent. */
    async tick(check: string, option = 'OK') {
      await answer(page, check, option);
      await expect(
        checkOf(page, check).getByRole('button', { name: option, exact: true, pressed: true }),
      ).toBeVisible();
      await expectState(page, check, 'On this tablet');
    },
  };
}
