import { type Equipment, idOfCode } from '../../../shared/equipment/equipment.ts';
import { DAY_MS, HOUR_MS } from '../../../shared/time.ts';
import { found } from '../../core/api/route.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { putFile } from '../../features/documents/upload.ts';
import { saveEntries } from '../../features/register/save-entries.ts';
import { BOILERS, FEED_PUMPS, GAS_METER } from './boiler-checklists.ts';
import { requestScene, type Sample, type Scene } from './scenes.ts';
import { valveDiagram } from './valve-diagram.ts';

/** An EAN-13 from the range that is kept for use within a company. */
const BARCODE = '2000000004211';

/** Its checks have no codes, so each of its sections stands for a machine. */
function chillerPlant({ checklist, newId, t }: Sample): Equipment[] {
  const parentId = newId();
  const idOf = (title: string): string =>
    found(checklist.sections.find((section) => section.title === title)).id;
  const [chiller, pumps, board] = [
    t('sample.chiller.section'),
    t('sample.pumps.section'),
    t('sample.switchboard.section'),
  ];
  return [
    { id: parentId, name: t('sample.place.chillers') },
    { id: idOf(chiller), name: t('sample.chiller.state'), code: 'CH-1', type: chiller, parentId },
    { id: idOf(pumps), name: pumps, parentId },
    { id: idOf(board), name: board, code: 'SB-1', type: board, parentId },
  ];
}

function boilerHouse({ newId, t }: Sample): Equipment[] {
  const parentId = newId();
  const machine = (code: string, name: string, type: string): Equipment => ({
    id: idOfCode(code),
    name,
    code,
    type,
    parentId,
  });
  return [
    { id: parentId, name: t('sample.place.boilers'), documents: [t('sample.diagram')] },
    ...BOILERS.map((code, at) =>
      machine(code, t('sample.boiler.name', { number: at + 1 }), t('sample.type.boiler')),
    ),
    ...FEED_PUMPS.map((code, at) =>
      machine(code, t('sample.feedPump.name', { number: at + 1 }), t('sample.type.feedPump')),
    ),
    machine(GAS_METER, t('sample.gas.name'), t('sample.type.meter')),
  ];
}

/** The supervisor arranges the register. Later an operator tags the duty feed pump, and greases it. */
export function equipmentScenes(sample: Sample): Scene[] {
  const { admin, boilerOperator, checklist, t } = sample;
  const entries = [...chillerPlant(sample), ...boilerHouse(sample)];
  const pump = found(entries.find(({ code }) => code === FEED_PUMPS[0]));

  async function arrange(site: SiteWrite): Promise<void> {
    const file = {
      title: t('sample.diagram'),
      fileName: 'BH-001.pdf',
      bytes: await valveDiagram(),
    };
    await putFile(site, site.newId(), file);
    await saveEntries(site, entries);
  }

  const taggedAtMs = checklist.publishedAtMs + DAY_MS;
  const tag = { tag: BARCODE, equipment: pump, ifTaken: BARCODE };
  const greasedAtMs = found(sample.weeks[0]).opensAtMs + 3 * HOUR_MS;
  const note = {
    note: t('sample.note.greased'),
    photos: [],
    equipmentId: pump.id,
    place: pump.name,
  };
  return [
    { atMs: checklist.publishedAtMs, actor: admin, write: arrange },
    requestScene(boilerOperator, taggedAtMs, [
      { kind: 'tag.attach', createdAtMs: taggedAtMs, body: tag },
    ]),
    requestScene(boilerOperator, greasedAtMs, [
      { kind: 'logbook.write', createdAtMs: greasedAtMs, body: note },
    ]),
  ];
}
