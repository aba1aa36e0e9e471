import { eq } from 'drizzle-orm';
import { findingLine } from '../../../shared/handover/finding-line.ts';
import type { Sheet } from '../../../shared/handover/handover.ts';
import { worstFindingsFirst } from '../../../shared/inbox/rule.ts';
import { standing } from '../../../shared/logbook/kinds.ts';
import { found } from '../../core/api/route.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { findings } from '../../features/findings/tables.ts';
import { searchLogbook } from '../../features/logbook/search.ts';
import { outagesBetween } from '../../features/outages/outages.ts';
import { requestScene, type Sample, type Scene, type Tap, walkerOf } from './scenes.ts';

/** The last whole shift was handed over as it ended, and the next operator took it on. */
export function handoverScenes(sample: Sample): Scene[] {
  const { roundId, opensAtMs, closesAtMs: atMs } = found(sample.shifts[0]);
  const [outgoing, incoming] = [walkerOf(sample, 0), walkerOf(sample, 1)];
  const from = { id: outgoing.operatorId, name: outgoing.name };
  const round = { id: roundId, title: sample.checklist.title, atMs: opensAtMs, byName: from.name };

  async function write(site: SiteWrite): Promise<void> {
    const all = await site.tx.select().from(findings).where(eq(findings.siteId, site.site.id));
    const open = all.flatMap(({ finding }) => (finding.closed ? [] : finding));
    const outages = await outagesBetween(site.tx, site.site.id, atMs, atMs);
    const { items } = await searchLogbook(site.tx, site.site.id, {});
    const ids = items.map((entry) => standing(entry).stamp.requestId);
    const sheet: Sheet = {
      sinceMs: opensAtMs,
      heardAtMs: atMs,
      rounds: listOf([{ ...round, state: 'done' }]),
      findings: listOf(worstFindingsFirst(open).map((finding) => findingLine(finding))),
      outages: listOf(
        outages.map(({ id, sectionId, reason, untilMs }) => {
          const { title } = found(sample.checklist.sections.find((each) => each.id === sectionId));
          return { id, title, reason, untilMs };
        }),
      ),
      logbook: { ids, total: ids.length, earlierIds: [] },
      unsentCount: 0,
    };
    const id = site.newId();
    const body = { note: sample.t('sample.note.handover'), sheet };
    const give: Tap = { kind: 'handover.give', requestId: id, createdAtMs: atMs, body };
    await requestScene(outgoing, atMs, [give]).write(site);
    const handover = { ...body, id, from, atMs };
    const take: Tap = { kind: 'handover.acknowledge', createdAtMs: atMs, body: { handover } };
    await requestScene({ ...incoming, tablet: outgoing.tablet }, atMs, [take]).write(site);
  }
  return [{ atMs, actor: { kind: 'tablet', ...outgoing.tablet }, write }];
}

function listOf<Item>(items: Item[]): { items: Item[]; total: number } {
  return { items, total: items.length };
}
