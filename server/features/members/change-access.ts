import type { BodyOf } from '../../../shared/api/endpoint.ts';
import type { changeRole } from '../../../shared/members/api.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { dropCredentials } from '../access/identity.ts';
import { revokeTokensMadeBy } from '../api-tokens/tokens.ts';
import { lockAccount, rolesOf } from './account.ts';
import { setRole } from './members.ts';
import type { FollowName } from './name-change.ts';
import { dropLapsedLinks } from './password-links.ts';

/** Sets a role, and ends the ways in that the old one gave. */
export async function changeAccess(
  write: SiteWrite,
  userId: string,
  { role, keepTokens }: BodyOf<typeof changeRole>,
  followName: FollowName,
): Promise<void> {
  const { tx } = write;
  await lockAccount(tx, userId);
  const name = await setRole(write, userId, role);
  if (!role) await followName(write, { id: userId, name }, null);
  if (role === 'admin') return;
  if (!keepTokens) await revokeTokensMadeBy(write, userId);
  await dropLapsedLinks(tx, userId);
  if ((await rolesOf(tx, userId)).length === 0) await dropCredentials(tx, userId);
}
