import { randomUUID } from 'node:crypto';
import { publishChecklist } from '../../shared/checklists/api.ts';
import { type ChecklistContent, checksOf } from '../../shared/checklists/checklist.ts';
import { addOperator } from '../../shared/operators/api.ts';
import { createSite, type Site } from '../../shared/sites/api.ts';
import { serverRoomSample } from '../app/sample/checklists.ts';
import { sampleOperators } from '../app/sample/sample-site.ts';
import { type ApiClient, apiClient, enrolTablet } from './client.ts';

/** A new site of an admin's, with two operators and the three-check sample, made through the API. */
export async function createPlant(admin: ApiClient, timeZone = 'UTC') {
  const site = await admin.call(createSite, { body: { name: 'Test plant', timeZone } });
  return furnishPlant(site, apiClient(admin.fetch, { siteId: site.id }, admin.headers));
}

export async function furnishPlant(site: Site, console: ApiClient, operators = sampleOperators()) {
  const publish = (content: ChecklistContent, checklistId: string = randomUUID(), basedOn = 0) =>
    console.call(publishChecklist, { params: { checklistId }, body: { basedOn, content } });
  const hire = async (body = { name: '', pin: '' }) => ({
    ...(await console.call(addOperator, { body })),
    ...body,
  });

  const checklist = await publish(serverRoomSample(randomUUID));
  return {
    site,
    console,
    checklist,
    checkIds: checksOf(checklist).map(({ id }) => id) as [string, string, string],
    a: await hire(operators[0]),
    b: await hire(operators[1]),
    publish,
    enrol: (name?: string) => enrolTablet(console, name),
  };
}
export type Plant = Awaited<ReturnType<typeof createPlant>>;
