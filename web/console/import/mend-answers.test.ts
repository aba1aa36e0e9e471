import { expect, test } from 'vitest';
import { checksOf } from '../../../shared/checklists/checklist.ts';
import { savedMappingOf } from '../../../shared/import/again/keep.ts';
import { mendsOf, withMends } from '../../../shared/import/again/mends.ts';
import { savedMappingSchema } from '../../../shared/import/again/saved-mapping.ts';
import { isOpen } from '../../../shared/import/draft/settle.ts';
import { imported, readingOf, recalled } from '../../../shared/import/testing/again.ts';
import { outcomeOf } from '../checklists/quiet/mend.ts';
import { answersFromMends } from './mend-answers.ts';

test('a mapping file gives every mend again, as an answer where its check has a question', () => {
  const reading = readingOf([
    'Section|Check|Type|Standard|Options',
    'A|Flue||180 °C|',
    'A|Mode|||Auto/Hand/Off',
    'B|Mode|||Auto/Hand/Off',
    'B|Flow|reading',
    'B|Hours|reading',
    'B|Steam||7 bar|',
  ]);
  const { questions } = reading.draft;
  const entered = [
    { max: '200' },
    { expected: ['Auto'] },
    { expected: ['Hand', 'Off'] },
    { min: '3' },
    { becomes: 'meter' as const },
  ];
  const mended = checksOf(reading.draft).flatMap(
    (check, at) => outcomeOf(check, entered[at]).mended ?? [],
  );
  const { answers, used } = answersFromMends(questions, {}, (id) =>
    mended.find((check) => check.id === id),
  );
  expect(
    questions.filter((one) => isOpen(one, answers)).map(({ params }) => params.subject),
  ).toEqual(['Steam']);

  const mends = mendsOf(
    reading.draft,
    mended.filter((check) => !used.has(check)),
  );
  const file = JSON.stringify(savedMappingOf({ ...reading, settlements: answers, mends }));
  const saved = savedMappingSchema.parse(JSON.parse(file));
  expect(Object.keys(saved.mends ?? {})).toHaveLength(2);
  const { content } = imported(recalled(reading.sheets, saved));
  expect(checksOf(withMends(content, saved.mends))).toMatchObject([
    { normal: { max: 200 }, unit: '°C' },
    { expected: ['Auto'] },
    { expected: ['Hand', 'Off'] },
    { normal: { min: 3 } },
    { meter: true },
    { label: 'Steam' },
  ]);
});
