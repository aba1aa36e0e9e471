import {
  type GivenRow,
  SEALED_TYPES,
  type SealedType,
} from '../../../shared/protocol/given-back.ts';
import { readEvents } from '../../core/log/read-events.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Seals } from '../../core/sync/seals.ts';
import { dropNeed, noteNeed } from './needs.ts';
import { openSeals } from './seal-rows.ts';
import type { Offer } from './tables.ts';
import { checklistTaker, versionTaker } from './take-checklist.ts';
import { documentTaker } from './take-document.ts';
import { equipmentTaker } from './take-equipment.ts';
import { operatorTaker } from './take-operator.ts';
import { outageTaker } from './take-outage.ts';
import { scheduleTaker } from './take-schedule.ts';
import type { Provenance, Taker } from './taker.ts';

const TAKERS: Record<SealedType, Taker<unknown>> = {
  operator: operatorTaker,
  checklistVersion: versionTaker,
  checklist: checklistTaker,
  schedule: scheduleTaker,
  outage: outageTaker,
  document: documentTaker,
  equipment: equipmentTaker,
};

async function take(write: SiteWrite, offer: Offer, provenance: Provenance): Promise<void> {
  const taker = TAKERS[offer.type];
  const { seq } = write.head();
  await taker.take(write, offer.row, provenance);
  if (write.head().seq > seq) await dropNeed(write, taker.need(offer.row));
}

/** Takes a row on an admin's word (R5). */
export function takeOffer(write: SiteWrite, offer: Offer): Promise<void> {
  return take(write, offer, { asOfMs: offer.asOfMs, unproved: true });
}

export interface Giver {
  name: string;
  /** Left out for a file, which lets no operator work anywhere. */
  tabletId?: string;
}

/** Takes the rows that this site can tell it once issued, and keeps the others for an admin (R1). */
export async function takeBack(
  write: SiteWrite,
  seals: Seals,
  { name, tabletId }: Giver,
  rows: GivenRow[],
): Promise<void> {
  if (rows.length === 0) return;
  const { tx, site, nowMs } = write;
  const restores = await readEvents(tx, site.id, ['site.restored']);
  const undoing = (asOfMs: number): number | undefined =>
    restores.find(({ atMs, data }) => (data.wentBackToMs ?? Infinity) < asOfMs && asOfMs < atMs)
      ?.atMs;

  const opened = await openSeals(write, seals, rows);
  for (const type of SEALED_TYPES) {
    const taker = TAKERS[type];
    for (const given of opened.filter((each) => each.type === type)) {
      const { data: row } = taker.schema.safeParse(given.row);
      if (row === undefined) continue;
      const { asOfMs, isProved } = given;
      const offer = { type, row, asOfMs: isProved ? asOfMs : Math.min(asOfMs, nowMs) };
      if (isProved) await take(write, offer, { asOfMs, tabletId, undoneAtMs: undoing(asOfMs) });
      else if (await taker.fillsGap(write, row)) {
        const need = { key: taker.need(row), title: taker.title(row), offer };
        await noteNeed(write, { ...need, tabletName: name, sinceMs: nowMs });
      }
    }
  }
}
