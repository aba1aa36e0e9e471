import { MINUTE_MS } from '../../../shared/time.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { storePhoto } from '../../features/photos/photos.ts';
import { claim } from '../../features/tasks/claims.ts';
import { sha256Sync } from '../../platform/secrets.ts';
import { SAMPLE_LABEL, SAMPLE_PART } from './part-photos.ts';
import {
  findingTitled,
  requestScene,
  type Sample,
  type Scene,
  type Tap,
  walkerOf,
} from './scenes.ts';

const GASKETS = [
  { title: 'sample.part.epdm', sku: 'SAMPLE-DN100', amount: '18.00' },
  { title: 'sample.part.graphite', sku: 'SAMPLE-DN100-G', amount: '42.00' },
] as const;

/** The dripping flange needs a gasket, and two candidates wait for a decision. */
export function taskScenes(sample: Sample): Scene[] {
  const { t } = sample;
  const walker = walkerOf(sample, 0);
  const atMs = sample.nowMs - 20 * MINUTE_MS;

  async function write(site: SiteWrite): Promise<void> {
    const send = (tap: Tap): Promise<unknown> => requestScene(walker, atMs, [tap]).write(site);
    const { id, title } = await findingTitled(site, t('sample.chiller.noLeaks'));
    const taskId = site.newId();
    const wanted = { finding: { id, title }, sku: 'SAMPLE-DN100', quantity: 2 };
    await send({ kind: 'task.open', requestId: taskId, createdAtMs: atMs, body: wanted });
    const { execution_id: executionId } = await claim(site, taskId, walker.operatorId);

    const photos = { partPhoto: sha256Sync(SAMPLE_PART), labelPhoto: sha256Sync(SAMPLE_LABEL) };
    await storePhoto(site, photos.partPhoto, SAMPLE_PART);
    await storePhoto(site, photos.labelPhoto, SAMPLE_LABEL);
    const candidates = GASKETS.map(({ title, sku, amount }) => ({
      title: t(title),
      sku,
      price: t('sample.part.price', { amount }),
      ...photos,
      key: site.newId(),
    }));
    const proposal = { taskId, executionId, turn: 0, candidates };
    await send({ kind: 'task.propose', createdAtMs: atMs, body: proposal });
  }
  return [{ atMs, actor: { kind: 'tablet', ...walker.tablet }, write }];
}
