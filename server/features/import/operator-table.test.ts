import { expect, test } from 'vitest';
import {
  exportOperatorsCsv,
  previewOperatorTable,
  saveOperatorTable,
} from '../../../shared/import/operators/api.ts';
import { listOperators } from '../../../shared/operators/api.ts';
import { pinMatches } from '../../../shared/operators/pin.ts';
import type { Rows } from '../../../shared/protocol/rows.ts';
import { found } from '../../core/api/route.ts';
import { testServer } from '../../testing/server.ts';

const server = await testServer();
const upload = (text: string) => ({ query: { fileName: 'people.csv' }, body: Buffer.from(text) });

test('operators go in and out as a table, and a PIN goes only in, to one who has none', async () => {
  const { console, a, enrol } = await server.plant();
  const table = `Staff list

Name;Crew;Last day;PIN;Phone
${a.name.toUpperCase()};"Boilers, Nights";;9999;555
=Fitter;boilers;30/06/2027;０４２０;
Newcomer;-;n/a;;
`;
  expect((await console.call(saveOperatorTable, upload(table))).changes).toEqual([
    { name: a.name, isNew: false, disabled: false, crews: ['Boilers', 'Nights'] },
    { name: '=Fitter', isNew: true, disabled: false, crews: ['boilers'], endDate: '2027-06-30' },
    { name: 'Newcomer', isNew: true, disabled: false, lacksPin: true },
  ]);
  expect(await console.call(previewOperatorTable, upload(table))).toMatchObject({
    changes: [],
    unused: ['Phone'],
  });
  const { changes } = await (await enrol()).sync();
  const rows = changes.flatMap(({ type, row }) =>
    type === 'operator' ? [row as Rows['operator']] : [],
  );
  for (const [name, pin] of [
    [a.name, a.pin],
    ['=Fitter', '0420'],
  ] as const)
    expect(await pinMatches(pin, found(rows.find((row) => row.name === name)).pin)).toBe(true);

  const exported = await (await console.call(exportOperatorsCsv)).text();
  expect(exported).toContain(
    "Name,Crews,End date,Language,Disabled\r\n'=Fitter,boilers,2027-06-30,,no\r\n",
  );
  const elsewhere = await server.plant();
  await elsewhere.console.call(saveOperatorTable, upload(exported));
  expect(await (await elsewhere.console.call(exportOperatorsCsv)).text()).toBe(exported);
});

test('a table with a fault names each, never shows a PIN, and saves nothing', async () => {
  const { console } = await server.plant();
  const table = upload('Name,End date,PIN\nAna,2027-06-30,1234\nBen,01/04/2027,123\nana,,');
  expect(await console.call(previewOperatorTable, table)).toMatchObject({
    faults: [
      { code: 'endDate', source: { row: 3 }, text: '01/04/2027' },
      { code: 'pin', text: 'Ben' },
      { code: 'twice', source: { row: 4 } },
    ],
  });
  await expect(console.call(saveOperatorTable, table)).rejects.toThrow('Row 3: "01/04/2027"');
  expect(await console.call(listOperators)).toHaveLength(2);
});
