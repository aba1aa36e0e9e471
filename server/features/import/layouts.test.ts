import { strFromU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { draftIn, outline } from '../../../shared/import/testing/drafts.ts';
import { readFile } from './read-file.ts';
import { across, clock, down, workbook } from './testing/workbook.ts';

const _ = null;
const read = async (bytes: Uint8Array, sheet?: string) =>
  draftIn(await readFile(bytes, { fileName: 'round.xlsx', sheet }));

test('a Chinese inspection record with merged cells', async () => {
  const tick = '□正常 □异常';
  const draft = await read(
    await workbook({
      Sheet1: [
        across('配电室巡检记录表', 6),
        [...across('巡检日期：    年   月   日', 3), ...across('班次：', 3)],
        ['序号', '设备名称', '检查项目', '标 准', '结果', '备注'],
        across('一、高压室', 6),
        [1, down('1#变压器', 3), '绕组温度', '≤８５℃', _, _],
        [2, _, '运行声音', '无异响', tick, _],
        [3, _, '输出电压', '380V±10%', tick, _],
        [4, down('直流屏', 2), '控制开关', '合闸', _, _],
        [5, _, '充电电流', '不超过额定电流', _, _],
        across('二、水泵房', 6),
        [6, down('消防泵', 3), down('出口', 2), '压力0.4～0.6MPa', _, _],
        [7, _, _, '阀门无渗漏', _, _],
        [8, _, '水箱液位', '2.5m', _, _],
        across('注：发现异常立即上报。', 6),
        [...across('巡检人：', 3), ...across('审核人：', 3)],
      ],
    }),
  );
  expect(draft.title).toBe('配电室巡检记录表');
  expect(outline(draft)).toEqual([
    '# 一、高压室 · 1#变压器',
    '绕组温度: reading ..85 °C',
    '运行声音: status',
    '输出电压: reading 342..418 V',
    '# 一、高压室 · 直流屏',
    '控制开关: 合闸/分闸 = 合闸',
    '充电电流: reading',
    '# 二、水泵房 · 消防泵',
    '出口: reading 0.4..0.6 MPa',
    '出口 · 阀门无渗漏: status',
    '水箱液位: reading m',
    '? 9 relative-limit',
    '? 13 lone-number',
  ]);
  expect(draft.rows.map((row) => row.role).join(' ')).toBe(
    'title signature header section check check check check check section check check check comment signature',
  );
});

test('an hourly chiller log under three rows of merged headers', async () => {
  const draft = await read(
    await workbook({
      Log: [
        across('Chiller plant log', 10),
        ['Date:', _, _, 'Operator:'],
        [down('Time', 3), ...across('Chiller 1', 6), ...across('Tower', 2), down('Initials', 3)],
        [
          _,
          ...across('Evaporator', 2),
          down('Oil pressure', 2),
          ...across('Amps', 3),
          down('Basin temp', 2),
          down('Fan status', 2),
          _,
        ],
        [_, 'Entering temp', 'Leaving temp', _, 'L1', 'L2', 'L3', _, _, _],
        ['Unit', '°F', '°F', 'psi', 'A', 'A', 'A', '°F'],
        ['Normal', '50-58', '42-46', '>20', _, _, _, '85'],
        ...[0, 4, 8, 12, 16, 20].map((hour) => [clock(hour)]),
        ['Average'],
        ['Remarks:'],
      ],
    }),
  );
  expect(outline(draft)).toEqual([
    '# Chiller 1',
    'Evaporator · Entering temp: reading 50..58 °F',
    'Evaporator · Leaving temp: reading 42..46 °F',
    'Oil pressure: reading 20.. psi',
    'Amps · L1: reading A',
    'Amps · L2: reading A',
    'Amps · L3: reading A',
    '# Tower',
    'Basin temp: reading °F',
    'Fan status: status',
    '? 5 lone-number',
  ]);
  expect(draft.roundTimes).toEqual(['00:00', '04:00', '08:00', '12:00', '16:00', '20:00']);
});

test('a Chinese boiler log that has been filled in', async () => {
  const draft = await read(
    await workbook({
      锅炉: [
        across('锅炉运行记录', 8),
        [
          down('项目\n时间', 2),
          down('蒸汽压力\n(MPa)\n≤1.0', 2),
          ...across('水温（℃）', 2),
          ...across('给水泵', 2),
          down('排污', 2),
          down('记录人', 2),
        ],
        [_, _, '进水', '出水', '电流(A)', '运行/停止', _, _],
        ...['8时', '10时', '12时'].map((time) => [time, 0.8, 60, 85, 12, '运行', '√', '示例']),
      ],
    }),
  );
  expect(outline(draft)).toEqual([
    '# 锅炉',
    '蒸汽压力 (MPa) ≤1.0: reading ..1 MPa',
    '水温（℃） · 进水: reading °C',
    '水温（℃） · 出水: reading °C',
    '# 给水泵',
    '电流(A): reading A',
    '运行/停止: 运行/停止 =',
    '# 锅炉',
    '排污: status',
    '? 3 no-expected',
  ]);
  expect(draft.roundTimes).toEqual(['08:00', '10:00', '12:00']);
});

test('a clipboard sheet with prompts printed in the answer cells', async () => {
  const twice = (label: string | null, first: string, second: string | null = null) => [
    label,
    first,
    second,
    first,
    second,
  ];
  const draft = await read(
    await workbook({
      Sheet1: [
        ['Hospital plant round'],
        ['Time', '6 am', _, '6 pm'],
        ['Boiler house'],
        ['Wear ear defenders beyond this door.'],
        twice('Steam pressure (6 - 8 bar)', 'bar'),
        twice('Feed pump 1', 'Auto', 'Amps'),
        twice('Gas valve', 'Open'),
        twice('Softener', 'Salt ok'),
        twice(_, 'Flow GPM'),
        ['Blow down the gauge glass', 'Done', _, 'N/A'],
        ['Comments:'],
        [],
        ['Medical gases'],
        twice('Panel clear? (password: tiger42)', 'Y / N'),
        twice('Vacuum (60 kPa)', 'kPa'),
        ['Only on the 18:00 round:'],
        twice('Yard gate', 'Locked'),
        [],
        twice(_, 'Running', 'OK'),
        ['Compressor 1'],
        ['Signed: ________'],
      ],
    }),
  );
  expect(outline(draft)).toEqual([
    '# Boiler house',
    'Steam pressure (6 - 8 bar): reading 6..8 bar',
    'Feed pump 1 · Auto: Auto/Hand/Off = Auto',
    'Feed pump 1 · A: reading A',
    'Gas valve: Open/Closed = Open',
    'Softener · Salt ok: status',
    'Softener · Flow GPM: reading GPM',
    'Blow down the gauge glass: status',
    '# Medical gases',
    'Panel clear? (password: •): Y/N =',
    'Vacuum (60 kPa): reading kPa',
    'Yard gate: Locked/Unlocked = Locked',
    'Compressor 1 · Running: Running/Stopped = Running',
    'Compressor 1 · OK: status',
    '? 10 only-sometimes',
    '? 14 password',
    '? 14 no-expected',
    '? 15 lone-number',
    '? 16 only-sometimes',
  ]);
  expect(draft.sections[0]?.instructions).toBe('Wear ear defenders beyond this door.');
  expect(draft.roundTimes).toEqual(['06:00', '18:00']);
});

test('a clipboard sheet with empty answer cells', async () => {
  const draft = await read(
    await workbook({
      Sheet1: [
        [_, 'Pool plant daily sheet'],
        [_, _, '0700', '1300', '1900'],
        [_, 'FILTER ROOM'],
        [_, 'Free chlorine 1.0-3.0 ppm'],
        [_, 'No leaks at the pumps'],
        [],
        [_, 'Air handling'],
        [_, 'Supply air temperature'],
        [_, 'Belts in good order'],
      ],
    }),
  );
  expect(outline(draft)).toEqual([
    '# FILTER ROOM',
    'Free chlorine 1.0-3.0 ppm: reading 1..3 ppm',
    'No leaks at the pumps: status',
    '# Air handling',
    'Supply air temperature: reading',
    'Belts in good order: status',
  ]);
  expect(draft.roundTimes).toEqual(['07:00', '13:00', '19:00']);
});

test('one round over several worksheets, one of which holds no checks', async () => {
  const bytes = await workbook({
    Contacts: [['Who to call'], ['Gas supplier', '555 0100'], ['Lift engineer', '555 0101']],
    Roof: [
      [down('Item', 2), down('Description', 2), ...across('Limits', 2), ...across('Reading', 2)],
      [_, _, 'Low', 'High', clock(7), clock(19)],
      [1, 'Fan current (A)', 4, 9.5],
      [2, 'Guards in place'],
    ],
    Basement: [
      ['Sump pump', 'Auto'],
      ['Sump level', 'mm'],
      ['Lights', 'OK'],
    ],
    Spare: [],
  });
  const draft = await read(bytes);
  expect(outline(draft)).toEqual([
    '# Roof',
    'Fan current (A): reading 4..9.5 A',
    'Guards in place: status',
    '# Basement',
    'Sump pump: Auto/Hand/Off = Auto',
    'Sump level: reading mm',
    'Lights: status',
    '? 1 unread-sheet',
  ]);
  expect(draft.roundTimes).toEqual(['07:00', '19:00']);
  expect((await read(bytes, 'roof')).sections.map(({ title }) => title)).toEqual(['Roof']);
  expect(await readFile(bytes, { fileName: 'a.xlsx', sheet: 'Attic' })).toMatchObject({
    code: 'no-such-sheet',
    detail: 'Contacts, Roof, Basement, Spare',
  });
});

test('a German CSV file with semicolons and decimal commas', async () => {
  const csv = [
    '\ufeffRundgang Heizzentrale, Haus 2',
    '',
    'Bereich;Prüfpunkt;Einheit;Min;Max;Sollwert',
    'Kessel;Anlagendruck;bar;1,5;2,5;',
    ';Vorlauf;°C;;;60,5 bis 75',
    ';Gashahn;;;;Auf',
    ';;;;;',
    'Pumpe;Drehzahl;U/min;;1.500;',
    ';Differenzdruck;bar;0,6;0,4;',
    'Unterschrift:;;;;;',
  ].join('\r\n');
  expect(outline(await read(Buffer.from(csv)))).toEqual([
    '# Kessel',
    'Anlagendruck: reading 1.5..2.5 bar',
    'Vorlauf: reading 60.5..75 °C',
    'Gashahn: Auf/Zu = Auf',
    '# Pumpe',
    'Drehzahl: reading U/min',
    'Differenzdruck: reading bar',
    '? 8 unclear-number',
    '? 9 min-above-max',
  ]);
});

test('limits in cells formatted as percentages are read as they are shown', async () => {
  const percent = (value: number) => ({ value, type: Number, format: '0%' });
  const draft = await read(
    await workbook({
      Hall: [
        ['Check', 'Unit', 'Min', 'Max'],
        ['Humidity', '%', percent(0.4), percent(0.6)],
      ],
    }),
  );
  expect(outline(draft)).toEqual(['# Hall', 'Humidity: reading 40..60 %']);
});

test.each([
  ['under a header', ['Description', 'OK', 'Comments']],
  ['under round times', [_, clock(6), clock(18)]],
])('rows merged across the sheet are headings, %s', async (_name, top) => {
  const rows = [
    top,
    across('Engine', 3),
    ['Belts'],
    ['Hoses'],
    across('Fuel system', 3),
    ['No leaks'],
  ];
  expect(outline(await read(await workbook({ Cover: [], Generator: rows })))).toEqual([
    '# Engine',
    'Belts: status',
    'Hoses: status',
    '# Fuel system',
    'No leaks: status',
  ]);
});

test('a limit whose formula failed is asked, not dropped', async () => {
  const files = unzipSync(
    await workbook({
      Plant: [
        ['Check', 'Min', 'Max'],
        ['Oil', 777, 9],
      ],
    }),
  );
  const path = 'xl/worksheets/sheet1.xml';
  const xml = strFromU8(files[path] ?? new Uint8Array()).replace(
    /<c r="B2".*?<\/c>/,
    '<c r="B2" t="e"><v>#REF!</v></c>',
  );
  const draft = await read(zipSync({ ...files, [path]: Buffer.from(xml) }));
  expect(outline(draft)).toEqual(['# Plant', 'Oil: reading', '? 2 unclear-limit']);
});

test('a hidden sheet is left out and a hidden row kept, and both are asked about', async () => {
  const table = (...labels: string[]) => [['Check', 'Type'], ...labels.map((each) => [each, 'ok'])];
  const hide = async (current: string[][]) => {
    const files = unzipSync(await workbook({ Old: table('Coal'), Current: current }));
    const edited = (path: string, tag: RegExp, attribute: string) => ({
      [path]: Buffer.from(
        strFromU8(files[path] ?? new Uint8Array()).replace(tag, `$& ${attribute}`),
      ),
    });
    return zipSync({
      ...files,
      ...edited('xl/workbook.xml', /name="Old"/, 'state="hidden"'),
      ...edited('xl/worksheets/sheet2.xml', /<row r="3"/, 'hidden="1"'),
    });
  };
  const bytes = await hide(table('Gas', 'Oil'));
  expect(outline(await read(bytes))).toEqual([
    '# Current',
    'Gas: status',
    'Oil: status',
    '? 1 hidden-sheet',
    '? 3 hidden-row',
  ]);
  expect(outline(await read(bytes, 'Old'))).toEqual(['# Old', 'Coal: status']);
  expect(outline(await read(await hide([['Cover']])))).toEqual([
    '? 1 hidden-sheet',
    '? 1 unread-sheet',
  ]);
});
