import { type Checklist, checklistSchema } from '../../../shared/checklists/api.ts';
import {
  type ChecklistVersion,
  checklistContentSchema,
  checklistVersionSchema,
  checksOf,
} from '../../../shared/checklists/checklist.ts';
import { faultsOf } from '../../../shared/checklists/faults.ts';
import type { VersionStub } from '../../../shared/protocol/given-back.ts';
import { versionNeed } from '../../../shared/protocol/needs.ts';
import { epochMs, filledText, text, uuid } from '../../../shared/text.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { checklists, checklistVersions } from '../checklists/tables.ts';
import { nextNumber, outlineVersions, type VersionOutline } from '../checklists/versions.ts';
import { changedAtMs } from './seal-rows.ts';
import type { Provenance, Taker } from './taker.ts';

/** A checklist can go back to an earlier content, so only one as late stands in for a version. */
export function lacksVersion(versions: VersionOutline[], lost: VersionStub): boolean {
  return !versions.some(
    ({ id, digest, publishedAtMs }) =>
      id === lost.id && digest === lost.digest && publishedAtMs >= lost.publishedAtMs,
  );
}

async function takeVersion(
  write: SiteWrite,
  given: ChecklistVersion,
  { asOfMs, unproved, undoneAtMs }: Provenance,
): Promise<void> {
  const { id, title, digest, publishedAtMs } = given;
  const versions = await outlineVersions(write.tx, write.site.id, [id]);
  if (!lacksVersion(versions, given)) return;

  const isTaken = versions.some(({ version }) => version === given.version);
  const version = isTaken ? nextNumber(versions) : given.version;
  const checklist = await write.find(checklists, { id });
  const latest = versions.find((each) => each.version === checklist?.latestVersion);
  const inUse = !undoneAtMs && publishedAtMs > (latest?.publishedAtMs ?? -Infinity);
  const data = { title, version, digest, inUse, asOfMs, unproved };
  write.append({ type: 'checklist.returned', subject: id, data });

  const checkCount = checksOf(given).length;
  await write.insert(checklistVersions, {
    ...{ checklistId: id, version, digest, publishedAtMs, checkCount },
    content: checklistContentSchema.parse(given),
    publishedAs: given.publishedAs ?? (isTaken ? given.version : null),
    unprovedUntilMs: unproved ? write.nowMs : given.unprovedUntilMs,
  });
  const current = { title, latestVersion: version, checkCount };
  if (!checklist) await write.insert(checklists, { ...current, id, retired: !inUse });
  else if (inUse) await write.update(checklists, checklist, current);
}

/** A version whose number has been given to another gets the next one that is free (R3). */
export const versionTaker: Taker<ChecklistVersion> = {
  schema: checklistVersionSchema
    .extend({ digest: text(64), publishedAtMs: epochMs })
    .refine(({ version, publishedAs = 1 }) => Math.max(version, Math.abs(publishedAs)) <= 1e6)
    // 0.1.0 published normal limits beyond the possible ones, and work on them must come back.
    .refine((version) => faultsOf(version).every(({ code }) => code === 'normal_not_possible')),
  need: ({ id, version, digest }) =>
    versionNeed({ checklistId: id, checklistVersion: version, checklistDigest: digest }),
  title: ({ title }) => title,
  fillsGap: async ({ tx, site }, given) =>
    lacksVersion(await outlineVersions(tx, site.id, [given.id]), given),
  take: takeVersion,
};

/** Its versions bring a checklist back. Its own row only tells whether it was retired. */
export const checklistTaker: Taker<Checklist> = {
  schema: checklistSchema.extend({ id: uuid, title: filledText(200) }),
  need: ({ id }) => `checklist/${id}`,
  title: ({ title }) => title,
  fillsGap: async ({ find }, { id, retired }) => retired && !(await find(checklists, { id })),
  async take(write, { id, retired }, { asOfMs, unproved, undoneAtMs }) {
    const stored = await write.find(checklists, { id });
    if (!stored || stored.retired === retired || undoneAtMs) return;
    if (!unproved && asOfMs < (await changedAtMs(write, stored))) return;
    const type = retired ? 'checklist.retired' : 'checklist.brought_back';
    write.append({ type, subject: id, data: { asOfMs } });
    await write.update(checklists, stored, { retired });
  },
};
