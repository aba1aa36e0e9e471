import { and, eq } from 'drizzle-orm';
import { Problem } from '../../../shared/api/problems.ts';
import {
  addMember,
  changeRole,
  checkPasswordLink,
  issuePasswordLink,
  listMembers,
  redeemPasswordLink,
  renameMember,
} from '../../../shared/members/api.ts';
import { createSite } from '../../../shared/sites/api.ts';
import { type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { memberships } from '../access/tables.ts';
import { addSite } from './add-site.ts';
import { changeAccess } from './change-access.ts';
import { invite } from './invite.ts';
import { membersOf } from './members.ts';
import type { FollowName } from './name-change.ts';
import { makePasswordLink, passwordLinkWorks, spendPasswordLink } from './password-links.ts';
import { rename } from './rename.ts';

export const memberRoutes = (followName: FollowName): Route[] => [
  route(createSite, async ({ deps, caller, body }) => {
    const isAdmin = and(eq(memberships.userId, caller.id), eq(memberships.role, 'admin'));
    if ((await deps.db.$count(memberships, isAdmin)) === 0) throw new Problem('forbidden');
    return addSite(deps, caller, body);
  }),

  route(listMembers, ({ deps, params }) => membersOf(deps.db, params.siteId)),

  route(addMember, ({ deps, caller, params: { siteId }, body: { name, email, role } }) =>
    writeSite(deps, siteId, caller, async (write) => ({
      link: await invite(write, deps.settings.origin, { id: write.newId(), name, email, role }),
    })),
  ),

  route(changeRole, async ({ deps, caller, params, body }) => {
    await writeSite(deps, params.siteId, caller, (write) =>
      changeAccess(write, params.userId, body, followName),
    );
    return {};
  }),

  route(renameMember, async ({ deps, caller, params, body }) => {
    await rename(deps, caller, params, body.name.trim(), followName);
    return {};
  }),

  route(checkPasswordLink, async ({ deps, body }) => ({
    works: await passwordLinkWorks(deps, body.token),
  })),

  route(issuePasswordLink, ({ deps, caller, params }) =>
    writeSite(deps, params.siteId, caller, async (write) => ({
      link: await makePasswordLink(write, deps.settings.origin, params.userId),
    })),
  ),

  route(redeemPasswordLink, async ({ deps, address, body: { token, password } }) => {
    const email = await deps.guard('address', address, () =>
      spendPasswordLink(deps, token, password),
    );
    return Response.json({}, { headers: await deps.identity.signIn(email, password) });
  }),
];
