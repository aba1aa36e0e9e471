import { read, set_cptable, type WorkBook } from '@e965/xlsx';
import { zipSync } from 'fflate';
import { type Refusal, refusal } from '../../../shared/import/refusal.ts';
import { declaredInXls, declaredInXlsx, MAX_DECLARED_CELLS } from './declared-cells.ts';
import { type Unpacked, unpack } from './unpack.ts';

/** `cellStyles` is what makes the library report formats, hidden lines and formulas with no value. */
function parse(bytes: Buffer, cellStyles: boolean): WorkBook {
  return read(bytes, { dense: true, cellHTML: false, cellStyles });
}

/** Has the library read a zip or a compound file, once it is known to be a workbook of a safe size. */
export async function openWorkbook(
  bytes: Buffer,
  container: 'zip' | 'compound',
): Promise<WorkBook | Refusal> {
  try {
    if (container === 'compound') return await openXls(bytes);
    const zip = await unpack(bytes);
    if ('outcome' in zip) return zip;
    const type = zip.parts.mimetype?.toString() ?? '';
    if (zip.parts['word/document.xml'] || type.includes('opendocument.text'))
      return refusal('document');
    if (type.includes('opendocument.spreadsheet')) return await openOds(zip);
    return zip.parts['xl/workbook.xml'] ? openXlsx(zip) : refusal('not-a-sheet');
  } catch (error) {
    return refusal(/password/i.test(String(error)) ? 'password-protected' : 'damaged');
  }
}

function repacked(parts: Unpacked['parts']): Buffer {
  const { buffer, byteOffset, length } = zipSync(parts, { level: 0 });
  return Buffer.from(buffer, byteOffset, length);
}

function openXlsx(zip: Unpacked): WorkBook | Refusal {
  const declared = Object.values(zip.parts).map((xml) => declaredInXlsx(xml.toString('latin1')));
  if (declared.reduce((sum, cells) => sum + cells, 0) > MAX_DECLARED_CELLS)
    return refusal('too-complex');
  const book = parse(repacked(zip.parts), true);
  // The library passes over a sheet that it cannot read. Only charts and dialogs may be missing.
  const missing = book.SheetNames.filter((name) => !book.Sheets[name]);
  const charts = zip.names.filter((name) => /^xl\/(chart|dialog)sheets\/[^/]+\.xml$/.test(name));
  return missing.length > charts.length ? refusal('damaged', missing[0]?.slice(0, 100)) : book;
}

async function openOds(zip: Unpacked): Promise<WorkBook | Refusal> {
  if (zip.parts['META-INF/manifest.xml']?.includes('encryption-data'))
    return refusal('password-protected');
  const { addOdsFacts, odsFacts, withoutDrawings } = await import('./ods-facts.ts');
  const content = withoutDrawings(zip.parts['content.xml']?.toString() ?? '');
  const facts = odsFacts(content);
  if (facts.cellCount > MAX_DECLARED_CELLS) return refusal('too-complex');
  // The library insists on styles, which the format leaves optional.
  const parts = {
    'styles.xml': Buffer.from(' '),
    ...zip.parts,
    'content.xml': Buffer.from(content),
  };
  // Here `cellStyles` would report nothing, and would write out every repeated empty cell.
  const book = parse(repacked(parts), false);
  addOdsFacts(book, facts);
  return book;
}

async function openXls(bytes: Buffer): Promise<WorkBook | Refusal> {
  const holds = (stream: string): boolean => bytes.includes(Buffer.from(stream, 'utf16le'));
  // An .xlsx file with a password is kept in the same container as an .xls file.
  if (holds('EncryptedPackage')) return refusal('password-protected');
  const declared = declaredInXls(bytes);
  if (declared === undefined) return refusal(holds('WordDocument') ? 'document' : 'not-a-sheet');
  if (declared > MAX_DECLARED_CELLS) return refusal('too-complex');
  // Before Excel 97, text was in the code page that the file names.
  set_cptable(await import('@e965/xlsx/dist/cpexcel.full.mjs'));
  return parse(bytes, true);
}
