import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { settle } from './draft/settle.ts';
import { readSheets } from './read-sheets.ts';
import { toSheet } from './sheet.ts';
import { draftIn, draftOf, outline } from './testing/drafts.ts';

test.each<[string, string[], string[]]>([
  [
    'headers in any order, case and language',
    ['MAX|类型|check *|Section ', '８０|数值|Oil|Engine', '|photo|Gauge|'],
    ['# Engine', 'Oil: reading ..80', 'Gauge: photo'],
  ],
  [
    'a table that goes on beside itself',
    ['序号|项目|结果|序号|项目|结果', '1|照明||3|门锁|', '2|室温≤30℃'],
    ['# Sample', '照明: status', '室温≤30℃: reading ..30 °C', '# Sample', '门锁: status'],
  ],
  [
    'an empty column, and a section typed in two ways',
    ['Section||Check|Type', 'Boiler||Flame|status', 'BOILER.||Flue|status'],
    ['# Boiler', 'Flame: status', 'Flue: status'],
  ],
  [
    'a point among decimal commas',
    ['Check|Min|Max', 'Speed|0,5|1.200'],
    ['# Sample', 'Speed: reading', '? 2 unclear-number'],
  ],
  [
    'a clipboard row that looks like a header',
    ['Breaker|Closed', 'Load|kW', 'Plant|OK'],
    ['# Sample', 'Breaker: Open/Closed = Closed', 'Load: reading kW', 'Plant: status'],
  ],
  [
    'options in cells of their own',
    ['Lift room', 'Door locked?|Yes|No', 'Lights|☐ OK|☐ Faulty'],
    ['# Lift room', 'Door locked?: Yes/No =', 'Lights: status', '? 2 no-expected'],
  ],
  [
    'headings among rows with prompts',
    ['Item|Status', 'Hall A', 'Cooler|OK', 'Hall B', 'Cooler|OK'],
    ['# Hall A', 'Cooler: status', '# Hall B', 'Cooler: status'],
  ],
  [
    'a header of times alone',
    ['Item|08:00|16:00', 'Hall A', 'UPS|kW|kW', '|kVA|kVA', 'Door|OK|OK'],
    ['# Hall A', 'UPS · kW: reading kW', 'UPS · kVA: reading kVA', 'Door: status'],
  ],
  [
    'places under a title that is not known',
    ['Wing|Check|Result', 'East|Door', '|Lights', 'West|Door', '|Lights'],
    ['# East', 'Door: status', 'Lights: status', '# West', 'Door: status', 'Lights: status'],
  ],
  [
    'parts of the plant as sections',
    ['巡查部位|巡查内容|巡查标准', '稳压泵|控制柜|无告警', '|管网|0.6-0.8MPa'],
    ['# 稳压泵', '控制柜: status', '管网: reading 0.6..0.8 MPa'],
  ],
  [
    'a single column',
    ['Check', 'Door shut', 'Lights on'],
    ['# Sample', 'Door shut: status', 'Lights on: status'],
  ],
  [
    'checks named like the margins of a form',
    ['Section|Check|Type', 'End|Comments|text', '|Date|text', 'Checked by:'],
    ['# End', 'Comments: text', 'Date: text'],
  ],
  [
    'headings in the column of checks, and a header on each page',
    ['Check|Type', 'Boiler|', 'Flame|status', 'Check|Type', 'Pumps|', 'Seal|status'],
    ['# Boiler', 'Flame: status', '# Pumps', 'Seal: status'],
  ],
  [
    'a table under each heading',
    [
      'Daily round',
      'Boiler',
      'Item|Limit',
      'Steam|5-7 bar',
      '',
      'Chiller',
      'Item|Limit',
      'Oil|<60 °C',
    ],
    ['# Boiler', 'Steam: reading 5..7 bar', '# Chiller', 'Oil: reading ..60 °C'],
  ],
  [
    'an item merged beside its details',
    [
      '序号|检查项目|检查内容|检查结果',
      '1|UPS|面板无告警|',
      '||负载率≤80%|',
      '2|空调|无漏水|',
      '||回风温度22±2℃|',
    ],
    [
      '# UPS',
      '面板无告警: status',
      '负载率≤80%: reading ..80 %',
      '# 空调',
      '无漏水: status',
      '回风温度22±2℃: reading 20..24 °C',
    ],
  ],
  [
    'prompts under round times',
    ['Equipment|Check|08:00||20:00', 'AHU 1|Fan|Auto|Hz|Auto|Hz', '|Filter|OK||OK'],
    ['# AHU 1', 'Fan · Auto: Auto/Hand/Off = Auto', 'Fan · Hz: reading Hz', 'Filter: status'],
  ],
  [
    'past answers, which are no expected answers',
    ['Check|Result', 'Bypass valve|Open', 'Alarm present|Yes'],
    [
      '# Sample',
      'Bypass valve: Open/Closed =',
      'Alarm present: Yes/No =',
      '? 2 no-expected',
      '? 3 no-expected',
    ],
  ],
  [
    'expected answers',
    [
      'Check|Options|Expected',
      'Mode|Auto;Hand;Off|auto/off',
      'Duty|1/2|any',
      'Door|Open/Closed|Ajar',
      'Valve||Closed',
    ],
    [
      '# Sample',
      'Mode: Auto/Hand/Off = Auto,Off',
      'Duty: 1/2 =',
      'Door: Open/Closed =',
      'Valve: Open/Closed = Closed',
      '? 4 no-expected',
    ],
  ],
  [
    'limits that disagree or make no sense',
    [
      'Check|Type|Min|Max',
      'Oil (20-30 psi)|reading|20|35',
      'Flow|reading|low|',
      'Belt|status|1|2',
      'Air|reading|-|N/A',
    ],
    [
      '# Sample',
      'Oil (20-30 psi): reading',
      'Flow: reading',
      'Belt: status',
      'Air: reading',
      '? 2 unclear-limit',
      '? 3 unclear-limit',
      '? 4 unread-cell',
    ],
  ],
  [
    'cells and rows that fit nowhere',
    ['Section|Check|Type', 'A|Pump|status|stray', 'A||reading', 'B||'],
    ['# A', 'Pump: status', '? 2 unread-column', '? 3 unread-cell'],
  ],
  [
    'a column that is not known',
    ['Check|Permitted band', 'Oil pressure|2-4 bar', 'Flue temp|max 200'],
    ['# Sample', 'Oil pressure: reading 2..4 bar', 'Flue temp: reading ..200'],
  ],
  [
    'a column of alarm points',
    ['Check|Unit|Trip point', 'Oil|bar|<1.5', 'Flue|°C|'],
    ['# Sample', 'Oil: reading bar', 'Flue: reading °C', '? 1 unread-column'],
  ],
  [
    'sections, units and limits in columns with no header',
    ['Boiler|Steam|bar|5-7', '|Flue|°C|<200', '|Flame|OK', 'Pumps|Seal|OK', '|Mode|Auto'],
    [
      '# Boiler',
      'Steam: reading 5..7 bar',
      'Flue: reading ..200 °C',
      'Flame: status',
      '# Pumps',
      'Seal: status',
      'Mode: Auto/Hand/Off = Auto',
    ],
  ],
  [
    'names across a row',
    ['Sprinklers', 'Pump|Auto|Auto', 'Tank|OK|OK', 'Zone 1|Zone 2|Zone 3|Zone 4'],
    [
      '# Sprinklers',
      'Pump: Auto/Hand/Off = Auto',
      'Tank: status',
      'Zone 1: status',
      'Zone 2: status',
      'Zone 3: status',
      'Zone 4: status',
    ],
  ],
  [
    'a log with hours as numbers',
    ['Hour|Steam (psi)|Stack temp max 450 °F|Remarks', '1', '2', '3'],
    ['# Sample', 'Steam (psi): reading psi', 'Stack temp max 450 °F: reading ..450 °F'],
  ],
  [
    'machines down the side and checks across',
    [
      'Pump rounds',
      'No|Equipment|Suction (bar)|Amps|Guard fitted|Remarks',
      '1|P-1|1-2',
      '2|P-2||||see log',
    ],
    [
      '# P-1',
      'Suction (bar): reading 1..2 bar',
      'Amps: reading A',
      'Guard fitted: status',
      '# P-2',
      'Suction (bar): reading bar',
      'Amps: reading A',
      'Guard fitted: status',
    ],
  ],
  [
    'machines under a row of limits',
    ['设备名称|回风温度(℃)|有无漏水', '标准|22±2', '1#空调|23', '巡检人：'],
    ['# 1#空调', '回风温度(℃): reading 20..24 °C', '有无漏水: status'],
  ],
  [
    'places for the answer that look like checks across',
    ['Task|Done?|Any problem?|Notes', 'Sweep floor', 'Lock gate'],
    ['# Sample', 'Sweep floor: status', 'Lock gate: status'],
  ],
  [
    'a first row of prompts that looks like checks across',
    ['UPS|Load kW|Battery volts', 'Chiller|Oil psi|Supply °F'],
    [
      '# Sample',
      'UPS · Load kW: reading kW',
      'UPS · Battery volts: reading V',
      'Chiller · Oil psi: reading psi',
      'Chiller · Supply °F: reading °F',
    ],
  ],
  [
    'unknown columns, of which only the empty one goes unasked',
    ['Check|Unit|From|Action taken', 'Oil|bar|2', 'Air|bar|5', 'Signed (AP):|Date:'],
    ['# Sample', 'Oil: reading bar', 'Air: reading bar', '? 1 unread-column'],
  ],
  [
    'several numbered checks in one cell',
    ['设备|巡视内容', '主变|1.油温不超过85℃；2.油位正常。', '|1.5倍负荷试验'],
    ['# 主变', '油温不超过85℃: reading ..85 °C', '油位正常: status', '1.5倍负荷试验: status'],
  ],
  [
    'a limit in a name above several columns',
    ['Date|Chiller (0-5°C)', '|AM|PM', '1', '2', '3'],
    ['# Sample', 'Chiller (0-5°C) · AM: reading 0..5 °C', 'Chiller (0-5°C) · PM: reading 0..5 °C'],
  ],
  [
    'a starred check, and a footnote',
    ['No|Check|Result', '1|*Brakes', '2|Horn', '|* Stop work if it fails'],
    ['# Sample', '*Brakes: status', 'Horn: status'],
  ],
  [
    'a numbered list',
    ['Night round', '1. Gate locked', '2. Exits clear'],
    ['# Sample', '1. Gate locked: status', '2. Exits clear: status'],
  ],
  [
    'figures that no header explains',
    ['Oil|bar|2|4', 'Flame|OK'],
    ['# Sample', 'Oil: reading bar', 'Flame: status', '? 1 unread-column'],
  ],
  [
    'a check above the header, and one named like a footer',
    ['Boiler round', 'Gas meter|m3', 'Check|Result', 'Source: mains|OK', 'Page 1 alarms cleared'],
    ['# Sample', 'Source: mains: status', 'Page 1 alarms cleared: status', '? 2 unread-cell'],
  ],
])('%s', (_name, rows, expected) => {
  expect(outline(draftOf(rows))).toEqual(expected);
});

test('a table whose header is not understood gives its checks, and asks about its figures', () => {
  const rows = ['Laite|Kohde|Yksikkö|Alin|Ylin', 'Kattila|Höyry|bar|6|8', '|Savu|°C|90|200'];
  expect(outline(draftOf(rows))).toEqual([
    '# Kattila',
    'Höyry: reading bar',
    'Savu: reading °C',
    '? 1 unread-column',
  ]);
});

test('a sentence above the header is kept as instructions', () => {
  const draft = draftOf(['Wear ear defenders at all times.', 'Check|Result', 'Flame']);
  expect(draft).toMatchObject({
    title: 'Sample',
    sections: [{ instructions: 'Wear ear defenders at all times.' }],
  });
});

test('a label that is too long is cut, and says so', () => {
  const draft = draftOf(['Check|Type', `${'🙂'.repeat(300)}|status`]);
  expect(draft.questions.map(({ code }) => code)).toEqual(['text-cut']);
  expect(settle(draft).success).toBe(true);
});

test('any grid gives no checks or a valid checklist, and accounts for every filled row', () => {
  const cell = fc.constantFrom(
    ...'||||Check|Section|Type|Min|Time|Unit|Standard|Options|08:00|12:00|16:00|Pump|Oil temp|Amps|Equipment|OK|Yes/No|psi|choice|section|1|5-7 bar|(3psi)|Comments:|Note: hot|-|:|□'.split(
      '|',
    ),
  );
  const grid = fc.array(fc.array(cell, { maxLength: 5 }), { maxLength: 9, size: 'max' });
  fc.assert(
    fc.property(grid, (rows) => {
      const result = readSheets([toSheet('', rows)], { title: 'Sample', newId: randomUUID });
      if (result.outcome === 'refused') return;
      const draft = draftIn(result);
      expect(settle(draft).success).toBe(draft.sections.length > 0);
      expect(draft.rows).toHaveLength(rows.filter((row) => row.some(Boolean)).length);
      const asked = draft.questions.map(({ source }) => source.row);
      const made = draft.sections.flatMap(({ checks }) => checks.map(({ source }) => source.row));
      for (const { row, role } of draft.rows) {
        if (role === 'question')
          expect(asked).toContain(made.length > 0 ? row : draft.rows[0]?.row);
        if (role === 'check') expect(made).toContain(row);
      }
    }),
    { seed: 3, numRuns: 400 },
  );
}, 60_000);
