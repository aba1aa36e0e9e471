import {
  createEnrolCode,
  enrolDevice,
  listDevices,
  revokeDevice,
  updateDevice,
} from '../../../shared/devices/api.ts';
import { changesBetween } from '../../../shared/log/changes.ts';
import { found, type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { devicesOf, revoke } from './devices.ts';
import { enrol, issueEnrolCode } from './enrolment.ts';
import { devices } from './tables.ts';

export const deviceRoutes: Route[] = [
  route(enrolDevice, ({ deps, address, body }) =>
    deps.guard('enrol', address, () => enrol(deps, body)),
  ),

  route(createEnrolCode, ({ deps, caller, params }) =>
    writeSite(deps, params.siteId, caller, issueEnrolCode),
  ),

  route(listDevices, ({ deps, params }) => devicesOf(deps.db, params.siteId)),

  route(updateDevice, ({ deps, caller, params: { siteId, deviceId }, body }) =>
    writeSite(deps, siteId, caller, async ({ find, append, update }) => {
      const device = found(await find(devices, { id: deviceId }));
      const changes = changesBetween(device, body);
      append({ type: 'tablet.updated', subject: deviceId, data: { ...body, changes } });
      await update(devices, device, body);
      return {};
    }),
  ),

  route(revokeDevice, async ({ deps, caller, params }) => {
    await writeSite(deps, params.siteId, caller, (write) => revoke(write, params.deviceId));
    return {};
  }),
];
