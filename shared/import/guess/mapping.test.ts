import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { checksOf } from '../../checklists/checklist.ts';
import { readSheets } from '../read-sheets.ts';
import { draftIn, draftOf, outline } from '../testing/drafts.ts';
import { gridOf } from '../testing/grids.ts';

test.each<[string, string[], string[]]>([
  [
    'names merged as wide as their title are no headings',
    [
      'No|Area|Check|<|<|Result',
      '1|Store|Exits clear|<|<',
      '^|^|Lamps lit|<|<',
      '2|Yard|Gate shut|<|<',
    ],
    ['# Store', 'Exits clear: status', 'Lamps lit: status', '# Yard', 'Gate shut: status'],
  ],
  [
    'one title over the groups and the names',
    ['Item||Unit|Range', 'Blower|Casing|°C|<70', '|Discharge|kPa|40-60', 'Tank|Level|%|>30'],
    [
      '# Blower',
      'Casing: reading ..70 °C',
      'Discharge: reading 40..60 kPa',
      '# Tank',
      'Level: reading 30.. %',
    ],
  ],
  [
    'a header in words that are not known',
    [
      'Nro|Alue|Kohde|Yksikkö|Ohjearvo|Tulos',
      '1|Kattila|Höyryn paine|bar|6-8',
      '2||Liekki vakaa',
      '3|Piha|Portti kiinni',
    ],
    [
      '# Kattila',
      'Höyryn paine: reading 6..8 bar',
      'Liekki vakaa: status',
      '# Piha',
      'Portti kiinni: status',
    ],
  ],
  [
    'the days of a month across, and signatures and revisions at the foot',
    [
      'Ketel harian',
      'Urut|Bagian|Tanggal|<|<|<|<',
      '^|^|1|2|3|4|5',
      '1|Katup pengaman',
      '2|Gelas duga',
      'Diperiksa oleh|<',
      'Revisi|Uraian',
    ],
    ['# Sample', 'Katup pengaman: status', 'Gelas duga: status'],
  ],
  [
    'a check with a row for the plan and one for what was done',
    ['No|Check|Who|Jan|Feb', '1|Hose|Plan', '^|^|Actual', '2|Nozzle|Plan', '^|^|Actual'],
    ['# Sample', 'Hose: status', 'Nozzle: status', '? 1 unread-column'],
  ],
  [
    'a log that is still blank, with its columns numbered',
    ['Genset log', 'Maker|: Example', 'Hour|Temp (°F)|<|Load (kW)', '^|Jacket|Oil|^', '1|2|3|4'],
    ['# Temp (°F)', 'Jacket: reading °F', 'Oil: reading °F', '# Sample', 'Load (kW): reading kW'],
  ],
  [
    'a log, which takes no unit from a merged name that has ended',
    ['Time|Pressure (bar)|<|', '^|Suction|Discharge|Stroke', '06:00', '18:00'],
    [
      '# Pressure (bar)',
      'Suction: reading bar',
      'Discharge: reading bar',
      '# Sample',
      'Stroke: reading',
    ],
  ],
  [
    'machines down the side, once for each shift',
    [
      'Shift|Equipment|<|Bearing|<',
      '^|^||Temperature|No noise',
      'Day|Fan|A',
      '^|^|B',
      'Night|Fan|A',
      '^|^|B',
    ],
    [
      '# Fan · A',
      'Bearing · Temperature: reading',
      'Bearing · No noise: status',
      '# Fan · B',
      'Bearing · Temperature: reading',
      'Bearing · No noise: status',
    ],
  ],
  [
    'a column of answers for each machine',
    ['No|Check|Pump 1|Pump 2', '1|Current (A)', '2|Gland dry'],
    [
      '# Pump 1',
      'Current (A): reading A',
      'Gland dry: status',
      '# Pump 2',
      'Current (A): reading A',
      'Gland dry: status',
    ],
  ],
  [
    'a column of answers for each week',
    ['No|Check|Week 1|Week 2', '1|Gland dry'],
    ['# Sample', 'Gland dry: status'],
  ],
  [
    'a table under a log',
    ['Cold store', 'Time|Air (°C)', '07:00', '19:00', '', 'Plant', 'Check|Standard', 'Oil|2-3 bar'],
    ['# Cold store', 'Air (°C): reading °C', '# Plant', 'Oil: reading 2..3 bar'],
  ],
  [
    'pairs of names and values side by side',
    ['North||South', 'Celda|Valor|Celda|Valor', 'Cell 1||Cell 1', 'Cell 2||Cell 2'],
    [
      '# North',
      'Cell 1: reading',
      'Cell 2: reading',
      '# South',
      'Cell 1: reading',
      'Cell 2: reading',
    ],
  ],
  [
    'the shifts signing at the foot',
    [
      'Check|Unit|06:00|18:00',
      'Flow|L/s',
      'Day shift||Night shift',
      'Watch keeper|Chief|Watch keeper',
    ],
    ['# Sample', 'Flow: reading L/s'],
  ],
  [
    'a bare name among prompts, which may be a check',
    ['Round|06:00|18:00', 'Door shut|OK|OK', 'Sump float', 'Fan on|OK|OK', 'Lamp lit|OK|OK'],
    [
      '# Sample',
      'Door shut: status',
      'Sump float: status',
      'Fan on: status',
      'Lamp lit: status',
      '? 3 unclear-row',
    ],
  ],
  [
    'a gap before every check, which sets none of them apart',
    ['Check|Result', '', 'Horn', '', 'Brakes', '', 'Forks'],
    ['# Sample', 'Horn: status', 'Brakes: status', 'Forks: status'],
  ],
  [
    'cylinders numbered like currents',
    ['Time|Exhaust|<', '^|1A|2A', '06:00', '18:00'],
    ['# Sample', 'Exhaust · 1A: reading', 'Exhaust · 2A: reading'],
  ],
  [
    'a total at the foot',
    ['Check|Unit|Result', 'Flow|L/s', 'Total||4'],
    ['# Sample', 'Flow: reading L/s'],
  ],
  [
    'two sensors under one name',
    ['Check|Tag|Unit', 'Outlet temp|TT-1|°C', '^|TT-2|^', 'Fan'],
    ['# Sample', 'Outlet temp: reading °C', 'Outlet temp · TT-2: reading °C', 'Fan: status'],
  ],
  [
    'a list of revisions',
    ['Rev|Date|Change', 'A|2026-01-05|First issue', 'B|2026-03-02|New dryer'],
    ['? 1 unread-sheet'],
  ],
  [
    'a second inspection under a tall name',
    ['No|Check|Method', '1|Table|By eye', '^|^|With a cloth', '2|Floor|By eye'],
    [
      '# Sample',
      'Table: status',
      'Table · With a cloth: status',
      'Floor: status',
      '? 3 unclear-row',
    ],
  ],
  [
    'months across, over questions',
    ['점검 내용|<|1월|2월|3월|4월|5월', '|스위치는 정상인가?', '|표시등은 켜져 있는가?'],
    ['# Sample', '스위치는 정상인가?: status', '표시등은 켜져 있는가?: status'],
  ],
  [
    'a last check that is named like an answer',
    ['Check|Result', 'Guard', 'Running'],
    ['# Sample', 'Guard: status', 'Running: status'],
  ],
  [
    'a form that is all in capitals',
    ['MATERIAL|Result', 'CAUTÉRIO', 'MONITOR COMPLETO', 'MÓDULO P.A.I', '02 LIXEIRAS'],
    [
      '# Sample',
      'CAUTÉRIO: status',
      'MONITOR COMPLETO: status',
      'MÓDULO P.A.I: status',
      '02 LIXEIRAS: status',
    ],
  ],
  [
    'numbers under "Section"',
    ['Section|Check|Result', '1|Exits', '1.1|Not blocked', '1.2|Signs lit'],
    ['# Exits', 'Not blocked: status', 'Signs lit: status'],
  ],
  [
    'units that are only mentioned',
    [
      'Check|Result',
      'Wiring of plugs, joints, DB',
      'Discs suit the speed (rpm) that the grinder allows',
      'Speed (rpm) at idle',
    ],
    [
      '# Sample',
      'Wiring of plugs, joints, DB: status',
      'Discs suit the speed (rpm) that the grinder allows: status',
      'Speed (rpm) at idle: reading rpm',
    ],
  ],
  [
    'tick boxes under titles that are prompts too',
    ['項次|檢查點|正常|異常', '1|門鎖|□|□', '2|接地線|□|□'],
    ['# Sample', '門鎖: status', '接地線: status'],
  ],
  ['a letter', ['Dear all,', 'the car park is shut on Friday.', 'Thanks'], ['? 1 unread-sheet']],
  [
    'a list of phone numbers',
    ['Kuka|Numero', 'Kaasu|555 0100', 'Hissi|555 0101'],
    ['? 1 unread-sheet'],
  ],
])('%s', (_name, rows, expected) => {
  expect(outline(draftOf(rows))).toEqual(expected);
});

test("a log's checks come from its lowest row of names, and not from a hidden row of tags", () => {
  const sheet = gridOf(['Time|Speed (rpm)|<', '^|1#|2#', '|N_1|N_2', '00:00', '12:00']);
  const rows = sheet.rows.map((row) => ({ ...row, isHidden: row.source.row === 3 }));
  const draft = draftIn(readSheets([{ ...sheet, rows }], { title: 'Sample', newId: randomUUID }));
  expect(checksOf(draft)).toMatchObject([
    { label: 'Speed (rpm)', part: '1#', source: { row: 2, column: 2 } },
    { label: 'Speed (rpm)', part: '2#', source: { row: 2, column: 3 } },
  ]);
  expect(draft.questions).toEqual([]);
});

test.each(['High trip', 'Danger low', 'HH', 'Alarma alta', '高报警值'])(
  'a column headed %s is asked about, and is not taken for the normal limits',
  (title) => {
    expect(outline(draftOf([`Check|Unit|${title}`, 'Oil|bar|>6']))).toEqual([
      '# Sample',
      'Oil: reading bar',
      '? 1 unread-column',
    ]);
  },
);

test('a column that is first filled far down is guessed too', () => {
  const rows = Array.from({ length: 210 }, (_, at) => `Door ${at}||OK|OK`);
  const draft = draftOf(['Round||06:00|18:00', ...rows, 'Chiller|Skip it when off|OK|OK']);
  expect(checksOf(draft).at(-1)?.instructions).toBe('Skip it when off');
  expect(draft.questions).toEqual([]);
});
