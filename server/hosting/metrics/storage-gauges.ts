import type { Gauge } from 'prom-client';
import { hasPassed, isRecent, newestDumpMs, type Storage } from '../../../shared/storage/status.ts';

type Reading = (storage: Storage) => number | null | undefined;

function seconds(ms: number | null | undefined): number | undefined {
  return ms == null ? undefined : ms / 1000;
}

const READINGS: [name: string, help: string, read: Reading][] = [
  ['database_size_bytes', 'Size of the database', ({ databaseBytes }) => databaseBytes],
  [
    'disk_free_bytes',
    "Free space on the database's disk",
    ({ dataFolder }) => dataFolder?.space.freeBytes,
  ],
  [
    'copy_up',
    'Whether a copy is recent and nothing holds it up',
    ({ copy, checkedAtMs }) => Number(!!copy && !copy.fault && isRecent(copy, checkedAtMs)),
  ],
  [
    'copy_age_seconds',
    'Time since the newest moment that the copy holds',
    ({ copy, checkedAtMs }) => seconds(copy?.copiedAtMs && checkedAtMs - copy.copiedAtMs),
  ],
  [
    'copy_earliest_timestamp_seconds',
    'The earliest moment that the copy holds',
    ({ copy }) => seconds(copy?.earliestMs),
  ],
  ['copy_free_bytes', "Free space on the copy's disk", ({ copy }) => copy?.space?.freeBytes],
  [
    'copy_size_bytes',
    'Size of all automatic copies and dumps',
    ({ copy, dataFolder }) => (copy?.bytes ?? 0) + (dataFolder?.dumpBytes ?? 0),
  ],
  [
    'copy_test_timestamp_seconds',
    'When the copy was last tested',
    ({ copy }) => seconds(copy?.test?.atMs),
  ],
  [
    'copy_test_passed',
    'Whether that test passed',
    ({ copy }) => copy?.test && Number(hasPassed(copy.test)),
  ],
  [
    'dump_timestamp_seconds',
    'When the newest automatic dump was made',
    (storage) => seconds(newestDumpMs(storage)),
  ],
];

/** Gives the function that sets them. What is not known is left out, and never shown as zero. */
export function storageGauges(
  gauge: (name: string, help: string) => Gauge,
): (storage: Storage | undefined) => void {
  const gauges = READINGS.map(([name, help, read]) => ({ metric: gauge(name, help), read }));
  return (storage) => {
    for (const { metric, read } of gauges) {
      const value = storage && read(storage);
      if (value == null) metric.remove();
      else metric.set(value);
    }
  };
}
