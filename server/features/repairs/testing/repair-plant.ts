import { randomUUID } from 'node:crypto';
import { getFinding } from '../../../../shared/findings/api.ts';
import { findingAsSeen } from '../../../../shared/findings/finding.ts';
import { submitRequests } from '../../../../shared/protocol/api.ts';
import { newConfirm, newRequest, newRound } from '../../../testing/client.ts';
import type { testServer } from '../../../testing/server.ts';

/** A plant in Shanghai with a boiler whose pressure is normal from 80 to 110 psi. */
export async function repairPlant({
  plant: newPlant,
  deps,
}: Awaited<ReturnType<typeof testServer>>) {
  const plant = await newPlant('Asia/Shanghai');
  const tablet = await plant.enrol();
  const pressure = {
    id: randomUUID(),
    kind: 'reading' as const,
    label: 'Steam pressure',
    unit: 'psi',
    equipmentCode: 'B-1',
    normal: { min: 80, max: 110 },
  };
  const checklist = await plant.publish({
    title: 'Boilers',
    sections: [{ id: randomUUID(), title: 'Boiler 1', checks: [pressure] }],
  });
  const finding = (findingId: string) => plant.console.call(getFinding, { params: { findingId } });
  return {
    ...plant,
    tablet,
    finding,
    /** Gives an id that stands for the reading's finding. */
    async read(reading: number, note?: string) {
      const confirm = newConfirm(plant.a.id, newRound(checklist), pressure.id, {
        value: { reading },
        note,
      });
      await tablet.sync({ ...confirm, createdAtMs: deps.now() });
      return confirm.requestId;
    },
    /** Takes a reading, and then corrects it. Gives an id that stands for its finding. */
    async mistype(wrong: number, right: number, reason: string) {
      const value = { reading: wrong };
      const slip = newConfirm(plant.a.id, newRound(checklist), pressure.id, { value });
      const body = { ...slip.body, value: { reading: right }, seen: [slip.requestId], reason };
      await tablet.sync(
        { ...slip, createdAtMs: deps.now() },
        newRequest(plant.a.id, 'confirm', body, deps.now()),
      );
      return slip.requestId;
    },
    async report(...bodies: object[]) {
      const reports = bodies.map((body) =>
        newRequest(plant.a.id, 'finding.report', { severity: 'medium', ...body }, deps.now()),
      );
      await tablet.sync(...reports);
      return reports.map(({ requestId }) => requestId);
    },
    /** As a supervisor who has the finding on the screen. */
    async act(id: string, kind: string, body: object = {}) {
      const request = newRequest(
        null,
        `finding.${kind}`,
        { ...findingAsSeen(await finding(id)), ...body },
        deps.now(),
      );
      const { receipts } = await plant.console.call(submitRequests, {
        body: { requests: [request] },
      });
      return receipts[0];
    },
  };
}
