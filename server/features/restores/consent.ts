import type { BodyOf } from '../../../shared/api/endpoint.ts';
import { Problem } from '../../../shared/api/problems.ts';
import { SEALED_TYPES } from '../../../shared/protocol/given-back.ts';
import { parseNeed, TABLET_NEED } from '../../../shared/protocol/needs.ts';
import type { admitNeeds } from '../../../shared/restores/api.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { checklists } from '../checklists/tables.ts';
import { admitTablet, revoke } from '../devices/devices.ts';
import { dropNeed, needsOfSite, readNeeds } from './needs.ts';
import { type NeedRow, needs } from './tables.ts';
import { takeOffer } from './take-back.ts';
import { addNamedOperator } from './take-operator.ts';

/** Those that are still open, in the order in which they can be taken. Others were decided meanwhile. */
async function openAmong(
  { tx, site }: SiteWrite,
  keys: string[],
): Promise<{ tabletIds: string[]; rows: NeedRow[] }> {
  const wanted = new Set(keys);
  const open = (await needsOfSite(tx, site.id)).filter(
    ({ key, type }) => wanted.has(key) && type !== 'kind',
  );
  const stored = new Map((await readNeeds(tx, site.id)).map((row) => [row.key, row]));
  const rows = SEALED_TYPES.flatMap((type) =>
    open
      .filter((need) => need.type === type)
      .sort(
        (a, b) =>
          Number(b.offered) - Number(a.offered) || (a.publishedAtMs ?? 0) - (b.publishedAtMs ?? 0),
      )
      .flatMap(({ key }) => stored.get(key) ?? []),
  );
  const tablets = open.filter(({ type }) => type === TABLET_NEED);
  return { tabletIds: tablets.map(({ key }) => parseNeed(key).id), rows };
}

async function admitOne(write: SiteWrite, need: NeedRow, name: string | undefined): Promise<void> {
  const { key, title, offer } = need;
  const { id, version } = parseNeed(key);
  const offered = offer?.row as { checklistId?: string } | undefined;
  const checklistId = offer ? offered?.checklistId : version?.checklistId;
  if (checklistId && !(await write.find(checklists, { id: checklistId })))
    throw new Problem('invalid', `needs: "${title}" is of a checklist that this site lacks`);
  if (!offer && !version && !name)
    throw new Problem('invalid', 'name: is needed for an operator whom no tablet gave back');

  write.append({ type: 'work.admitted', data: { need: key, title: name ?? title } });
  if (!offer && version) return write.update(needs, need, { decision: 'latest' });
  await dropNeed(write, key);
  await (offer ? takeOffer(write, offer) : addNamedOperator(write, id, name?.trim() ?? ''));
}

/** An admin takes in what cannot be proved (R5). */
export async function admit(write: SiteWrite, { needs }: BodyOf<typeof admitNeeds>): Promise<void> {
  const names = new Map(needs.map(({ key, name }) => [key, name]));
  const { tabletIds, rows } = await openAmong(write, [...names.keys()]);
  for (const id of tabletIds) await admitTablet(write, id);
  for (const need of rows) await admitOne(write, need, names.get(need.key));
}

/** The work that waited is then rejected. It is applied after all if the need is admitted later (R8). */
export async function refuse(write: SiteWrite, keys: string[]): Promise<void> {
  const { tabletIds, rows } = await openAmong(write, keys);
  for (const id of tabletIds) await revoke(write, id);
  for (const need of rows.filter(({ decision }) => decision !== 'refused')) {
    write.append({ type: 'work.refused', data: { need: need.key, title: need.title } });
    await write.update(needs, need, { decision: 'refused' });
  }
}
