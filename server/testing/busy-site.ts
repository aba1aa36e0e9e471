import { randomUUID } from 'node:crypto';
import { addChannel, changeChannel, removeChannel } from '../../shared/alerts/api.ts';
import type { ChannelInput } from '../../shared/alerts/channel.ts';
import { createApiToken, revokeApiToken } from '../../shared/api-tokens/api.ts';
import { retireChecklist } from '../../shared/checklists/api.ts';
import { revokeDevice, updateDevice } from '../../shared/devices/api.ts';
import { changeDocument, removeDocument } from '../../shared/documents/api.ts';
import { publishTogether } from '../../shared/import/equipment/api.ts';
import { imported, readingOf } from '../../shared/import/testing/again.ts';
import { changeRole } from '../../shared/members/api.ts';
import { updateOperator } from '../../shared/operators/api.ts';
import { endOutage, listOutages } from '../../shared/outages/api.ts';
import {
  addEquipment,
  editEquipment,
  mergeEquipment,
  removeEquipment,
  unmergeEquipment,
} from '../../shared/register/api.ts';
import { listSchedules, putSchedule } from '../../shared/schedules/api.ts';
import { updateSite } from '../../shared/sites/api.ts';
import { addSampleSite } from '../app/sample/sample-site.ts';
import { found } from '../core/api/route.ts';
import { users } from '../features/access/tables.ts';
import { pdfOf, uploader } from '../features/documents/testing/files.ts';
import { deliveredStory } from '../features/tasks/testing/story.ts';
import { apiClient, newConfirm, newRequest, newRound } from './client.ts';
import { addMember } from './members.ts';
import { furnishPlant, type Plant } from './plant.ts';
import type { testServer } from './server.ts';

type Server = Awaited<ReturnType<typeof testServer>>;

/** The site is given each of these. Neither can occur in a hash or a time by chance. */
export const SECRETS = { mailPassword: 'mail-password', webhookPath: 'secret-path' };

async function changeSettings({ console, site, b, enrol }: Plant): Promise<void> {
  await console.call(updateSite, { body: { ...site, name: 'Busy plant', idleMinutes: 5 } });
  const operator = { params: { operatorId: b.id } };
  await console.call(updateOperator, { ...operator, body: { pin: '4321', disabled: true } });

  const tablet = { params: { deviceId: (await enrol()).deviceId } };
  await console.call(updateDevice, { ...tablet, body: { name: 'Spare', parked: true } });
  await console.call(revokeDevice, tablet);

  const member = { params: { userId: (await addMember(console, 'viewer')).id } };
  await console.call(changeRole, { ...member, body: { role: 'supervisor' } });
  await console.call(changeRole, { ...member, body: { role: null } });

  const token = await console.call(createApiToken, { body: { name: 'ERP', scope: 'read' } });
  await console.call(revokeApiToken, { params: { tokenId: token.id } });

  const outage = found((await console.call(listOutages))[0]);
  await console.call(endOutage, { params: { outageId: outage.id } });
  const { id, checklistId, version, plan } = found((await console.call(listSchedules))[0]);
  await console.call(putSchedule, {
    params: { scheduleId: id },
    body: { checklistId, basedOn: version, status: 'paused', plan },
  });
  await console.call(retireChecklist, { params: { checklistId }, body: { retired: true } });
}

async function changeRegister({ console }: Plant): Promise<void> {
  const add = async (name: string) => (await console.call(addEquipment, { body: { name } })).id;
  const [id, intoId] = [await add('Spare pump'), await add('Standby pump')];
  await console.call(editEquipment, { body: { edits: [{ id, to: { code: 'SPARE-1' } }] } });
  await console.call(mergeEquipment, { body: { ids: [id], intoId } });
  await console.call(unmergeEquipment, { body: { id } });
  await console.call(removeEquipment, { body: { ids: [id] } });
}

/** Nothing is ever sent to these, since a test's server runs no timed work. */
async function changeChannels({ console }: Plant): Promise<void> {
  const add = async (target: ChannelInput['target']) => {
    const body: ChannelInput = { name: 'Duty', kinds: ['round.missed'], language: 'en', target };
    return { params: { channelId: (await console.call(addChannel, { body })).id }, body };
  };
  const mail = await add({
    ...{ type: 'email', host: '127.0.0.1', port: 25, security: 'none' },
    ...{ user: 'plant', password: SECRETS.mailPassword },
    ...{ from: 'a@plant.example', recipients: ['b@plant.example'] },
  });
  await console.call(removeChannel, { params: mail.params });
  const hook = await add({ type: 'plain', url: 'http://127.0.0.1/first' });
  const target = { type: 'plain', url: `http://127.0.0.1/${SECRETS.webhookPath}` } as const;
  await console.call(changeChannel, { ...hook, body: { ...hook.body, language: 'zh-CN', target } });
}

async function changeDocuments({ console }: Plant): Promise<void> {
  const upload = uploader(console);
  const { id } = await upload('Valves.pdf', pdfOf(1000));
  await upload('Valves B.pdf', pdfOf(2000), id);
  await console.call(changeDocument, { params: { documentId: id }, body: { keepFirst: true } });
  const old = await upload('Old.pdf', pdfOf(1000));
  await console.call(removeDocument, { params: { documentId: old.id } });
}

async function importChecklist({ console }: Plant): Promise<void> {
  const { content, kept } = imported(readingOf(['Check|Limit', 'Tank level|2-3 m']));
  const versions = [{ checklistId: randomUUID(), basedOn: 0, content, kept }];
  await console.call(publishTogether, { body: { versions } });
}

/** The sample site, after the API's writes on top of it. It has rows in every logged table. */
export async function busySite(server: Server): Promise<string> {
  const { deps, admin } = server;
  const { id, name } = found((await deps.db.select().from(users))[0]);
  const site = await addSampleSite(deps, { kind: 'user', id, name }, 'UTC');
  const console = apiClient(admin.fetch, { siteId: site.id }, admin.headers);
  const hires = ['Operator C', 'Operator D'].map((name) => ({ name, pin: '1234' }));
  const plant = await furnishPlant(site, console, hires);

  const { tablet, holder, command, decide } = await deliveredStory(server, plant);
  await holder.ack(command);
  await holder.ack(command, randomUUID());
  await decide({ kind: 'release', reauthorise: true });

  await importChecklist(plant);

  // Work on a version that has been replaced brings it back to the tablets.
  const { checklist, checkIds, a } = plant;
  await plant.publish({ ...checklist, title: 'Renamed' }, checklist.id, 1);
  await tablet.sync(newConfirm(a.id, newRound(checklist), checkIds[0], { value: null }));

  // An operator whom the site lacks is listed among its needs.
  await tablet.sync(newConfirm(randomUUID(), newRound(checklist), checkIds[0], { value: null }));

  await changeDocuments(plant);
  const undo = {
    tag: 'A-1',
    equipment: { id: randomUUID(), name: 'Pump' },
    undoes: [randomUUID()],
  };
  await tablet.sync(newRequest(a.id, 'tag.detach', undo));

  await changeSettings(plant);
  await changeRegister(plant);
  await changeChannels(plant);
  return site.id;
}
