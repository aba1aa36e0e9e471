import type { RequestBody } from '../../../shared/protocol/request.ts';
import { MINUTE_MS } from '../../../shared/time.ts';
import { found } from '../../core/api/route.ts';
import { requestScene, type Sample, type Scene, walkerOf } from './scenes.ts';

type Fields = Omit<RequestBody<'logbook.write'>, 'photos'>;

/** The last whole shift: one entry written at once, one some time after, and one corrected. */
export function logbookScenes(sample: Sample): Scene[] {
  const { t, newId } = sample;
  const { closesAtMs } = found(sample.shifts[0]);
  const beforeEnd = (minutes: number): number => closesAtMs - minutes * MINUTE_MS;
  const write = (createdAtMs: number, fields: Fields, requestId?: string): Scene =>
    requestScene(walkerOf(sample, 0), createdAtMs, [
      { kind: 'logbook.write', requestId, createdAtMs, body: { ...fields, photos: [] } },
    ]);
  const dosingId = newId();
  return [
    write(beforeEnd(190), { note: t('sample.logbook.changeover') }),
    write(beforeEnd(115), { note: t('sample.logbook.powerDip'), happenedAtMs: beforeEnd(140) }),
    write(beforeEnd(55), { note: t('sample.logbook.dosing') }, dosingId),
    write(beforeEnd(48), {
      note: t('sample.logbook.dosingCorrected'),
      happenedAtMs: beforeEnd(55),
      revises: { id: dosingId, number: 1 },
    }),
  ];
}
