import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { draftIn, outline } from '../../../shared/import/testing/drafts.ts';
import { importFile, MAX_FILE_BYTES } from './import-file.ts';
import { readFile } from './read-file.ts';
import { compoundFile } from './testing/workbook.ts';

const options = { fileName: 'Night round.csv' };
const csv = Buffer.from('Check,Max\nOil temp,80\n');
const compound = Buffer.from('d0cf11e0a1b11ae10000', 'hex');

test.each([
  ['damaged', 'the start of an .xls file', compound],
  [
    'password-protected',
    'an encrypted workbook',
    Buffer.concat([compound, Buffer.from('EncryptedPackage', 'utf16le')]),
  ],
  ['encoding', 'GBK', Buffer.from('bcecb2e9cfeec4bf0a', 'hex')],
  ['encoding', 'UTF-16', Buffer.from('Check\nPump', 'utf16le')],
  ['picture', 'a PDF', Buffer.from('%PDF-1.7\n')],
  ['not-a-sheet', 'a web page with no table', Buffer.from('<html><p>Sign in</p></html>')],
  ['not-a-sheet', 'another zip', zipSync({ 'notes.txt': csv })],
  ['document', 'a .docx file', zipSync({ 'word/document.xml': Buffer.from('<a/>') })],
  ['damaged', 'half a zip', zipSync({ 'xl/workbook.xml': csv }).subarray(0, 40)],
  ['broken-quotes', 'an open quote', Buffer.from('Check,Type\n"Pump,status\nFan,status\n')],
  ['empty', 'no bytes', Buffer.alloc(0)],
  ['empty', 'blank cells', Buffer.from(',,\n , ,\n')],
  [
    'too-large-unpacked',
    'a zip that swells',
    zipSync({ 'xl/a.xml': new Uint8Array(31 * 2 ** 20) }, { level: 1 }),
  ],
  ['too-many-rows', '10,001 rows', Buffer.from('Pump\n'.repeat(10_001))],
  ['too-many-checks', '2,001 checks', Buffer.from(`Check,Type\n${'Pump,status\n'.repeat(2001)}`)],
])('%s: %s', async (code, _name, bytes) => {
  expect(await readFile(bytes, options)).toMatchObject({ outcome: 'refused', code });
});

describe('in a worker', { timeout: 60_000 }, () => {
  test('a file is read, and names the checklist', async () => {
    const draft = draftIn(await importFile(csv, options));
    expect([draft.title, ...outline(draft)]).toEqual([
      'Night round',
      '# Night round',
      'Oil temp: reading ..80',
    ]);
  });

  test('a file over the size limit is refused', async () => {
    expect(await importFile(new Uint8Array(MAX_FILE_BYTES + 1), options)).toMatchObject({
      code: 'too-large',
    });
  });

  test('an .xls file whose sectors run in a circle is stopped at the memory limit', async () => {
    const bytes = compoundFile('Workbook', Buffer.alloc(8192));
    // The table after the header has each sector's successor. The workbook is in sectors 3 to 18.
    const directory = bytes.readUInt32LE(48);
    for (const sector of [directory, 18]) bytes.writeUInt32LE(3, 512 + 4 * sector);
    expect(await importFile(bytes, options)).toMatchObject({ code: 'too-complex' });
  });

  test('imports that run out of time are refused, and so is one too many in line', async () => {
    const results = await Promise.all(
      Array.from({ length: 10 }, () => importFile(csv, options, { timeoutMs: 0, memoryMb: 480 })),
    );
    expect(results).toMatchObject([...Array(9).fill({ code: 'too-complex' }), { code: 'busy' }]);
  });
});

test.each(['```', '```csv'])('a Markdown fence that opens with %s is ignored', async (fence) => {
  const fenced = Buffer.from(`${fence}\r\n${csv}\`\`\`\r\n`);
  const { rows } = draftIn(await readFile(fenced, options));
  expect(rows.map(({ row, role }) => `${row} ${role}`)).toEqual(['2 header', '3 check']);
});
