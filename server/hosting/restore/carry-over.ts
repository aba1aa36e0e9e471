import { and, eq, lt } from 'drizzle-orm';
import { allows } from '../../../shared/api/endpoint.ts';
import type { Member } from '../../../shared/members/api.ts';
import { isDisabledEverywhere } from '../../../shared/operators/api.ts';
import { endsSooner } from '../../../shared/operators/end-date.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { accounts, users } from '../../features/access/tables.ts';
import { dropChannel } from '../../features/alerts/channels.ts';
import { alertChannels } from '../../features/alerts/tables.ts';
import { revokeToken } from '../../features/api-tokens/tokens.ts';
import { devicesOf, revoke } from '../../features/devices/devices.ts';
import { devices } from '../../features/devices/tables.ts';
import { admit, membersOf, setRole } from '../../features/members/members.ts';
import { changeOperator } from '../../features/operators/operators.ts';
import { operators } from '../../features/operators/tables.ts';
import type { Db } from '../../platform/database.ts';
import type { Replaced } from './replaced.ts';

/** Later enrolments come along too, so that those tablets can put their work back unaided. */
async function carryDevices(write: SiteWrite, replaced: Replaced): Promise<void> {
  const known = new Set((await devicesOf(write.tx, write.site.id)).map(({ id }) => id));
  for (const device of replaced.devices) {
    if (!known.has(device.id)) {
      write.append({ type: 'tablet.enrolled', subject: device.id, data: { name: device.name } });
      await write.insert(devices, { ...device, revokedAtMs: null });
    }
    if (device.revokedAtMs !== null) await revoke(write, device.id);
  }
}

/** An operator who was disabled stays so, an end date holds, and a replaced PIN does not work again. */
async function carryOperators(write: SiteWrite, replaced: Replaced): Promise<void> {
  for (const later of replaced.operators) {
    const { id, pin } = later;
    const restored = replaced.changed.has(id) && (await write.find(operators, { id }));
    if (!restored) continue;
    if (pin.hash !== restored.pin.hash) {
      write.append({ type: 'operator.updated', subject: id, data: { pinReset: true } });
      await write.update(operators, restored, { pin });
    }
    if (isDisabledEverywhere(later) && !isDisabledEverywhere(restored))
      await changeOperator(write, id, { disabled: true });
    if (endsSooner(later, restored)) await changeOperator(write, id, { endDate: later.endDate });
  }
}

/** A site must keep an admin, so where all of the backup's have gone, their successors come along. */
async function carrySuccessors(
  write: SiteWrite,
  restored: Member[],
  admins: Member[],
): Promise<void> {
  for (const admin of admins) {
    const member = restored.find(({ email }) => email === admin.email);
    await (member ? setRole(write, member.id, 'admin') : admit(write, admin));
  }
}

async function carryLostRoles(write: SiteWrite, { members, changed }: Replaced): Promise<void> {
  const admins = members.filter(({ role }) => role === 'admin');
  // Only a damaged database has a site with no admin.
  if (admins.length === 0) return;
  const later = new Map(members.map(({ id, role }) => [id, role]));
  const restored = await membersOf(write.tx, write.site.id);
  const lowered = restored.filter(({ id, role }) => {
    const laterRole = later.get(id);
    return changed.has(id) && !(laterRole && allows(laterRole, role));
  });
  if (!restored.some((member) => member.role === 'admin' && !lowered.includes(member))) {
    await carrySuccessors(write, restored, admins);
  }
  for (const { id } of lowered) await setRole(write, id, later.get(id) ?? null);
}

async function carryRemovedChannels(write: SiteWrite, replaced: Replaced): Promise<void> {
  const kept = new Set(replaced.alertChannels.map(({ id }) => id));
  const restored = await write.tx
    .select()
    .from(alertChannels)
    .where(eq(alertChannels.siteId, write.site.id));
  for (const { id } of restored)
    if (replaced.changed.has(id) && !kept.has(id)) await dropChannel(write, id);
}

/** A backup would give back access that has been taken away since. */
export async function carryOver(write: SiteWrite, replaced: Replaced): Promise<void> {
  await carryDevices(write, replaced);
  await carryOperators(write, replaced);
  await carryLostRoles(write, replaced);
  await carryRemovedChannels(write, replaced);
  for (const { id, revokedAtMs } of replaced.apiTokens)
    if (revokedAtMs !== null) await revokeToken(write, id);
}

/** It would bring back old passwords too, and take away first ones. Gives whose it carried. */
export async function carryPasswords(
  db: Db,
  later: (typeof accounts.$inferSelect)[],
): Promise<string[]> {
  const emails = new Map((await db.select().from(users)).map(({ id, email }) => [id, email]));
  const carried: string[] = [];
  for (const account of later) {
    const { userId, providerId, password, updatedAt } = account;
    const email = emails.get(userId);
    if (!password || !email) continue;
    const same = and(eq(accounts.userId, userId), eq(accounts.providerId, providerId));
    await db.delete(accounts).where(and(same, lt(accounts.updatedAt, updatedAt)));
    if ((await db.$count(accounts, same)) > 0) continue;
    await db.insert(accounts).values(account);
    carried.push(email);
  }
  return carried.sort();
}
