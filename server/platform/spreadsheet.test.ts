import { expect, test } from 'vitest';
import { csvRow } from './spreadsheet.ts';

test('text stays one cell of text, whichever separator the spreadsheet splits at', () => {
  const texts = ['a,b', 'say "no"', 'a\nb', 'a;=1+1', 'a\t=1+1', ' =1+1', '-5.20'];
  expect(csvRow([...texts, -3, null, undefined, '', 0])).toBe(
    `"a,b","say ""no""","a\nb","a;=1+1","a\t=1+1",'=1+1,-5.20,-3,,,,0\r\n`,
  );
});
