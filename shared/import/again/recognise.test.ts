import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { toSheet } from '../sheet.ts';
import { imported, readingBy, readingOf } from '../testing/again.ts';
import { toTable } from '../to-table.ts';
import type { KeptImport } from './kept.ts';
import { recognise, type Shelf } from './recognise.ts';

const TABLE = ['Check|Unit', 'Drum|bar', 'Flue|°C', 'Feed|m³/h', 'Blowdown|min'];
const FANS = ['Check|Unit', 'Belt|mm', 'Current|A', 'Vibration|mm/s'];
const files = {
  boiler: imported(readingOf(['Boiler 1, May 2027', ...TABLE], 'may')),
  fans: imported(readingOf(FANS, 'fans')),
};
const titles = { boiler: 'Steam', fans: 'Fans', old: 'From before' };
const keptFor = (id: string) => files[id as keyof typeof files].kept as KeptImport;
const shelf: Shelf = {
  checklists: Object.entries(titles).map(([id, title]) => ({
    id,
    title,
    latestVersion: 1,
    checkCount: 1,
    retired: false,
  })),
  samples: Object.keys(files).map((id) => ({ checklistId: id, sample: keptFor(id).sample })),
  load: async (id) => keptFor(id),
  newId: randomUUID,
};

async function told(rows: string[], fileTitle: string, chosenId?: string): Promise<string> {
  const { targetId = 'new', from } = await recognise(readingOf(rows, fileTitle), shelf, chosenId);
  return `${targetId}, ${from ? `${from.recalled ? 'by' : 'unlike'} ${from.checklistId}` : 'guessed'}`;
}

test('a file is known by its content, whatever it is called', async () => {
  expect(await told(['Boiler 1, June 2027', ...TABLE, 'Oil|bar'], 'scan')).toBe(
    'boiler, by boiler',
  );
  expect(await told(FANS, 'Copy (2)')).toBe('fans, by fans');
  expect(await told(['Check|Unit', 'Current|A', 'Level|m', 'Oil|bar'], 'other')).toBe(
    'new, guessed',
  );
});

test("the form of another machine is a new checklist, read by the first one's mapping", async () => {
  expect(await told(['Boiler 2, May 2027', ...TABLE], 'may')).toBe('new, by boiler');
});

test('a checklist that is chosen, or has the title, is the target even if the file does not fit', async () => {
  expect(await told(FANS, 'fans', 'boiler')).toBe('boiler, unlike boiler');
  expect(await told(FANS, 'From before')).toBe('old, guessed');
});

test('an export is not read by the mapping of the sheet that its checklist came from', async () => {
  const file = readingBy([toSheet('', toTable(files.fans.content))]);
  expect(await recognise(file, shelf, 'fans')).toEqual({ targetId: 'fans' });
});
