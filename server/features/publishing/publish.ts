import type { ChecklistContent, ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { addVersion } from '../checklists/versions.ts';
import { followRegister } from '../outages/outages.ts';

/** A new version changes the register, and so what is out of service. */
export async function publish(
  write: SiteWrite,
  checklistId: string,
  basedOn: number,
  content: ChecklistContent,
): Promise<ChecklistVersion> {
  const version = await addVersion(write, checklistId, basedOn, content);
  await followRegister(write);
  return version;
}
