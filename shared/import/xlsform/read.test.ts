// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a form names a question as ${name}
import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checksOf, MAX_CHECKS } from '../../checklists/checklist.ts';
import { draftFaults } from '../../checklists/draft-faults.ts';
import { measureOf } from '../../checklists/value.ts';
import type { Draft } from '../draft/draft.ts';
import { settle } from '../draft/settle.ts';
import { guessBlocks } from '../guess/mapping.ts';
import { readSheets } from '../read-sheets.ts';
import { type Sheet, toSheet } from '../sheet.ts';
import { draftIn, outline } from '../testing/drafts.ts';
import { withoutMarkup } from './markup.ts';
import { isXlsForm } from './tables.ts';

const OPTIONS = { title: 'Sample', newId: randomUUID };
const HEADER = 'type|name|label|constraint|relevant|calculation|hint|parameters';
const CHOICES = ['list_name|name|label', 'cap|good|Sound', 'cap|cracked|Cracked', 'cap|3|Missing'];
const CAP = 'select_one cap|cap|Cap';

function sheetOf(name: string, rows: string[]): Sheet {
  const grid = rows.map((row) => row.split('|'));
  return toSheet(name, grid);
}

function workbook(rows: string[]): Sheet[] {
  return [sheetOf('survey', [HEADER, ...rows]), sheetOf('choices', CHOICES)];
}

function formOf(...rows: string[]): Draft {
  return draftIn(readSheets(workbook(rows), OPTIONS));
}

/** All but those that any choice raises. */
function asked({ questions }: Draft): string[] {
  return questions
    .filter(({ code }) => code !== 'no-expected')
    .map(({ source, code }) => `${source.row} ${code}`);
}

test('groups give sections, types give kinds, and every row has its role', () => {
  const draft = formOf(
    'start|start',
    'begin group|g|Hydrant',
    'decimal|p|Static pressure (bar)|. >= 2.5 and . <= 8',
    'begin_group|inner|Outlet',
    CAP,
    'end_group',
    'begin_group|page',
    'integer|depth|Depth||||in feet',
    'end_group',
    'acknowledge|shut|Left shut',
    'end group',
    'image|photo|Photo',
    'text|remarks|Remarks',
  );
  expect(outline(draft)).toEqual([
    '# Hydrant',
    'Static pressure (bar): reading 2.5..8 bar',
    '# Hydrant · Outlet',
    'Cap: Sound/Cracked/Missing =',
    '# Hydrant',
    'Depth: reading ft',
    'Left shut: status',
    '# Sample',
    'Photo: photo',
    'Remarks: text',
    '? 6 no-expected',
  ]);
  expect(draft.rows.map(({ role }) => role).join(' ')).toBe(
    'header unused section check section check section section check section check section check check ' +
      'header options options options',
  );
});

test('a form is known by its survey, and can still be read as an ordinary sheet', () => {
  const register = ['Type|Name|Label', 'Pump|P-1|Feed pump'];
  expect(isXlsForm([sheetOf('Survey', register)])).toBe(false);
  const csv = [sheetOf('', ['Pump form', 'Type|Name|Label', 'decimal|p|Pressure'])];
  expect(isXlsForm(csv)).toBe(true);
  expect(guessBlocks(csv).blocks).toHaveLength(1);
});

test('the default language is first, and one that ShiftCheck has is second', () => {
  const sheets = [
    sheetOf('survey', [
      'type|name|label::Español (es)|label::Français (fr)|label::English (en)|hint::English (en)|hint::Spanish',
      'begin group|g|Bomba|Pompe|Pump',
      'select_one yn|on|En marcha|En marche|Running|Listen|Escuche',
    ]),
    sheetOf('choices', ['list name|name|label:English|label:es', 'yn|y|Yes|Sí', 'yn|n|No']),
    sheetOf('settings', ['form_title|default_language', 'Pump round|English (en)']),
    sheetOf('types', ['Field types', 'integer|A whole number']),
  ];
  const draft = draftIn(readSheets(sheets, OPTIONS));
  const check = { label: 'Running', secondLabel: 'En marcha', secondOptions: ['Sí', ''] };
  const hints = { instructions: 'Listen', secondInstructions: 'Escuche' };
  expect(draft).toMatchObject({
    title: 'Pump round',
    secondLanguage: 'es',
    sections: [{ title: 'Pump', secondTitle: 'Bomba', checks: [{ ...check, ...hints }] }],
  });
  expect(asked(draft)).toEqual(['1 form-language']);
});

test('a note goes to its section, to the next check, or else to the last', () => {
  const { sections } = formOf(
    'begin group|g|Pump||||Wear gloves',
    'note|a|Isolate first',
    'text|one|One',
    'note|b|Open the cover',
    'text|two|Two||||Look inside',
    'note|c|Close the cover',
    'end group',
  );
  expect(sections).toMatchObject([
    {
      instructions: 'Wear gloves\nIsolate first',
      checks: [
        { instructions: undefined },
        { instructions: 'Open the cover\nLook inside\nClose the cover' },
      ],
    },
  ]);
});

test.each([
  ['<b><font color="red">Oil</font></b>&nbsp;level<br/>at 20&#176;C', 'Oil level\nat 20°C'],
  ['### **Oil** _level_, [guide](https://example.com)', 'Oil level, guide (https://example.com)'],
  ['# of starts on P_1_a: 2*3*4, <5 or >9, a <b and c> d', undefined],
])('the label %s becomes plain text', (typed, plain = typed) => {
  expect(withoutMarkup(typed)).toBe(plain);
});

describe('a constraint', () => {
  test.each([
    ['Starts|. >= 0|||', undefined, { min: 0 }, []],
    ['Fuel (%)|. >= 0 and . <= 100|||', undefined, { min: 0, max: 100 }, []],
    ['Oil (°C)|. >= 0 and . <= 100|||', { min: 0, max: 100 }, undefined, []],
    ['Oil (°C)|. >= 0 and . <= 150|||40 - 60', { min: 40, max: 60 }, { min: 0, max: 150 }, []],
    ['Fuel (%)|. >= 0|||En az %50', undefined, { min: 0 }, ['2 lone-number']],
  ])('in %s is told from a sanity bound, and the hint is read', (row, normal, possible, codes) => {
    const draft = formOf(`decimal|p|${row}`);
    const { normal: itsNormal, possible: itsPossible } = checksOf(draft).map(measureOf)[0] ?? {};
    expect([itsNormal, itsPossible, asked(draft)]).toEqual([normal, possible, codes]);
  });

  test.each([
    ['.>0and.<10', { min: 0, minExclusive: true, max: 10, maxExclusive: true }],
    ['(-5 <= .) and (.5 >= .)', { min: -5, max: 0.5 }],
    ['${p} <= 1.500', { max: 1.5 }],
  ])('%s gives limits', (constraint, normal) => {
    const draft = formOf(`decimal|p|Pressure|${constraint}`);
    expect(checksOf(draft)).toEqual([expect.objectContaining({ normal })]);
    expect(asked(draft)).toEqual([]);
  });

  test.each([
    '. >= 0 and . <= ${top}',
    '. >= 0 and . <= 10 or . = 999',
    '. > 0 and . != 5',
    '. > 0 and . > 5',
    '. < 1,5',
    '. < 1 500',
    '0 < . < 10',
    '. < 5 * 2',
    "regex(., '^\\d+$')",
    '${other} > 5',
    '(. > 5',
  ])('%s gives none, and limits can be typed', (constraint) => {
    const draft = formOf(`decimal|p|Pressure|${constraint}`);
    expect(outline(draft)).toEqual(['# Sample', 'Pressure: reading', '? 2 form-constraint']);
    const id = draft.questions[0]?.id ?? '';
    const settled = settle(draft, { [id]: { name: 'own-limits', normal: { max: 7 } } });
    expect(settled.data?.sections[0]?.checks).toMatchObject([{ normal: { max: 7 } }]);
  });

  test('on a choice gives its good answers', () => {
    expect(outline(formOf(`${CAP}|. != 'cracked'`))).toEqual([
      '# Sample',
      'Cap: Sound/Cracked/Missing = Sound,Missing',
    ]);
  });

  test("is not made from a slider's ends", () => {
    expect(checksOf(formOf('range|n|Noise|||||start=0;end=5'))).toMatchObject([
      { normal: undefined, possible: { min: 0, max: 5 } },
    ]);
  });
});

describe('a condition', () => {
  test.each([
    ["${cap} = 'cracked'", ['Cracked']],
    ['selected(${cap}, ‘good’) or 3=${cap}', ['Sound', 'Missing']],
    ['${cap} != "good" and not(selected(${cap}, "3"))', ['Cracked']],
  ])('%s names answers, on a check or a group', (relevant, isOneOf) => {
    const draft = formOf(CAP, `text|a|A||${relevant}`, `begin group|g|G||${relevant}`, 'text|b|B');
    const [cap, check] = checksOf(draft);
    const condition = { answer: { checkId: cap?.id, isOneOf } };
    expect([check?.appliesWhen, draft.sections[1]?.appliesWhen]).toEqual([condition, condition]);
    expect(asked(draft)).toEqual([]);
  });

  test.each([
    "${cap} = 'good' and ${p} > 5",
    "${cap} = 'good' or today() > 5",
    "${cap} = 'no such'",
    '${p} = 5',
    "${unknown} = 'good'",
  ])('%s is listed, and no part of it applies', (relevant) => {
    const draft = formOf(CAP, 'decimal|p|P', `text|a|A||${relevant}`);
    expect(checksOf(draft)[2]?.appliesWhen).toBeUndefined();
    expect(asked(draft)).toEqual(['4 form-condition']);
  });

  test('that holds when its choice is skipped is listed', () => {
    const second = "select_one cap|spare|Spare||${cap} = 'good'";
    const draft = formOf(CAP, second, "text|a|A||${spare} != 'good'", 'text|b|B||${spare} = 3');
    expect(asked(draft)).toEqual(['4 form-condition']);
  });

  test("of an inner group applies only if it implies the outer group's", () => {
    const draft = formOf(
      CAP,
      'select_one cap|lid|Lid',
      "begin group|outer|Outer||${cap} = 'good'",
      'select_one cap|seal|Seal',
      'begin group|a|A||${seal} = 3',
      'text|one|One',
      'end group',
      'begin group|b|B||${lid} = 3',
      'text|two|Two',
    );
    const [cap, , seal] = checksOf(draft).map(({ id }) => id);
    const named = draft.sections.map(({ appliesWhen }) => appliesWhen?.answer?.checkId);
    expect(named).toEqual([undefined, cap, seal, cap]);
    expect(asked(draft)).toEqual(['9 form-condition']);
  });
});

test('options may share a name, and a long one is cut', () => {
  const survey = [HEADER, 'select_one score|s|Score', 'text|why|Why||${s} = 0'];
  const choices = [
    'list_name|name|label',
    'score|0|Good',
    'score|0|Not seen',
    `score|2|${'x'.repeat(101)}`,
  ];
  const draft = draftIn(
    readSheets([sheetOf('survey', survey), sheetOf('choices', choices)], OPTIONS),
  );
  expect(checksOf(draft)).toMatchObject([
    { options: ['Good', 'Not seen', `${'x'.repeat(99)}…`] },
    { appliesWhen: { answer: { isOneOf: ['Good', 'Not seen'] } } },
  ]);
  expect(asked(draft)).toEqual(['2 text-cut']);
});

test('arithmetic on readings is calculated, and any other calculation is listed', () => {
  const draft = formOf(
    'decimal|in|Inlet',
    'decimal|div|Outlet',
    'calculate|dp|Drop|. < 2||(${in} - ${div}) div 2',
    'decimal|big|Larger|||if(${in} > 1, 1, 0)',
    'calculate|helper||||${in} * 2',
  );
  const [inlet, outlet, drop, larger] = checksOf(draft);
  const inputs = [{ checkId: inlet?.id }, { checkId: outlet?.id }];
  const formula = [...inputs, { op: '-', count: 2 }, 2, { op: '/', count: 2 }];
  expect(drop).toMatchObject({ kind: 'calculated', formula, normal: { max: 2 } });
  expect(larger?.kind).toBe('reading');
  expect(asked(draft)).toEqual(['5 form-setting', '6 form-left-out']);
});

test('the rest is listed row by row, and can be left out', () => {
  const draft = formOf(
    'text|id|Tag',
    'date|day|Last service',
    'select_multiple cap|faults|Faults',
    'select_one_from_file pumps.csv|pump|Pump',
    'geopoint|gps|Place',
    "note|warn|Call now||${id} = 'x'",
    'begin repeat|defects|Defects',
    'text|what|Defect on ${id}',
    'end repeat',
  );
  expect(asked(draft)).toEqual([
    ...['3 form-type', '4 form-type', '5 form-type', '6 form-left-out', '7 form-left-out'],
    ...['8 form-repeat', '9 form-setting'],
  ]);
  expect(checksOf(draft)[2]).toMatchObject({ instructions: 'Sound / Cracked / Missing' });
  const removals = draft.questions.map(({ id }) => [id, { name: 'remove' }]);
  expect(settle(draft, Object.fromEntries(removals)).data?.sections).toMatchObject([
    { checks: [{ label: 'Tag' }] },
  ]);
});

test('a form with too many questions is refused', () => {
  const rows = Array.from({ length: MAX_CHECKS + 1 }, (_, at) => `text|q${at}|Q`);
  expect(readSheets(workbook(rows), OPTIONS)).toMatchObject({ code: 'too-many-checks' });
});

test('any form, however its questions are settled, can be published', () => {
  const oneOf = (list: string): fc.Arbitrary<string> => fc.constantFrom(...list.split('¦'));
  const row = fc.tuple(
    oneOf(
      'begin group¦begin_repeat¦end group¦decimal¦range¦calculate¦select_one cap¦select_one cap or_other¦select_one none¦acknowledge¦note¦date¦geopoint¦start¦',
    ),
    oneOf('a¦b¦c¦'),
    oneOf(`Label¦<b></b>¦¦Door code: 1234¦${'long '.repeat(500)}`),
    oneOf("¦¦. > 5¦. > 9 and . < 1¦. = 'good'¦. >"),
    oneOf("¦¦${a} = 'good'¦${b} != 3¦${c} = 'OK'¦${a} > 1"),
    oneOf('¦¦${a} + ${b}¦${a} div 0¦${c} * 2'),
    oneOf('¦Hint'),
    oneOf('¦start=7 end=0'),
    oneOf('¦Etiqueta'),
  );
  const forms = fc.array(row, { maxLength: 25, size: 'max' });
  fc.assert(
    fc.property(forms, fc.nat(), (rows, pick) => {
      const survey = [`${HEADER}|label::es`, 'text|first|First', ...rows.map((r) => r.join('|'))];
      const sheets = [sheetOf('survey', survey), sheetOf('choices', CHOICES)];
      const draft = draftIn(readSheets(sheets, OPTIONS));
      const answers = draft.questions.map(({ id, ways }, at) => [
        id,
        ways[(pick >> (at % 31)) % ways.length],
      ]);
      for (const settlements of [{}, Object.fromEntries(answers)]) {
        const { data, error } = settle(draft, settlements);
        expect(data ? draftFaults(data) : error).toEqual([]);
      }
      const unread = draft.rows.filter(({ role }) => role === 'question').map(({ row }) => row);
      expect(draft.questions.map(({ source }) => source.row)).toEqual(
        expect.arrayContaining(unread),
      );
    }),
    { seed: 18, numRuns: 100 },
  );
});
