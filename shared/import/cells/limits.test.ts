import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readLimit } from './limits.ts';

const seeded = { seed: 20, numRuns: 500 };

test.each([
  ['Header pressure (120 -135psi)', { min: 120, max: 135 }],
  ['Leaving temp. 41 – 48deg.', { min: 41, max: 48 }],
  ['Flow is between 3 and 9 GPM', { min: 3, max: 9 }],
  ['Evap 30” – 60”', { min: 30, max: 60 }],
  ['Return (55 – 72)', { min: 55, max: 72 }],
  ['Freezer -25 - -18 °C', { min: -25, max: -18 }],
  ['冷库温度-8～2℃', { min: -8, max: 2 }],
  ['（０．３～０．５）MPa', { min: 0.3, max: 0.5 }],
  ['30%-60%RH', { min: 30, max: 60 }],
  ['1,2 - 1,8 bar', { min: 1.2, max: 1.8 }],
  ['pH6.5-8.5', { min: 6.5, max: 8.5 }],
  ['Chiller 2 10-15 psi', { min: 10, max: 15 }],
  ['0.3 +/- 0.1 bar', { min: 0.2, max: 0.4 }],
  ['AC220V±5%', { min: 209, max: 231 }],
  ['400±5%V', { min: 380, max: 420 }],
  ['电压400V(±5%)', { min: 380, max: 420 }],
  ['zwischen 2 und 4 bar', { min: 2, max: 4 }],
  ['运行时电流≤30A', { max: 30 }],
  ['45%±5%', { min: 40, max: 50 }],
  ['min 2 bar, max. 4 bar', { min: 2, max: 4 }],
  ['2 bar min 4 bar max', { min: 2, max: 4 }],
  ['Pump 2 max 50 A', { max: 50 }],
  ['(12psi min.)', { min: 12 }],
  ['Jacket (˃90)', { min: 90, minExclusive: true }],
  ['Tank (<25)', { max: 25, maxExclusive: true }],
  ['Oil temp <= 70', { max: 70 }],
  ['must not fall below 3 bar', { min: 3 }],
  ['not to exceed 12,500.5 kW', { max: 12500.5 }],
  ['不得低于0.35MPa', { min: 0.35 }],
  ['不大于 10Ω', { max: 10 }],
  ['小于0.5', { max: 0.5, maxExclusive: true }],
  ['60℃以下', { max: 60 }],
  ['128>P>112', { min: 112, max: 128, minExclusive: true, maxExclusive: true }],
  ['2 < x < 5', { min: 2, max: 5, minExclusive: true, maxExclusive: true }],
])('%s is a sure limit', (text, normal) => {
  expect(readLimit(text)?.normal).toEqual(normal);
});

test.each([
  ['Filter (18psi)', 'lone-number'],
  ['Setpoint 21', 'lone-number'],
  ['Out <Supply + 8 deg.', 'relative-limit'],
  ['±5%', 'relative-limit'],
  ['less than 10 °C above ambient', 'relative-limit'],
  ['不高于环境温度15℃', 'relative-limit'],
  ['80-110% of rated', 'relative-limit'],
  ['within 5 psi of the setpoint', 'relative-limit'],
  ['At least 2 pumps running', 'unclear-limit'],
  ['Tank (min 3/4)', 'unclear-limit'],
  ['60-40 psi', 'min-above-max'],
  ['max 1,500 rpm', 'unclear-number'],
  ['50±5%', 'unclear-number'],
  ['max 1 500 rpm', 'unclear-limit'],
  ['Alarm above 80 °C', 'unclear-limit'],
  ['High temperature trip 90-95 °C', 'unclear-limit'],
  ['Top up below 20%', 'unclear-limit'],
  ['低于0.2MPa时补水', 'unclear-limit'],
  ['summer 22-26 °C, winter 18-22 °C', 'unclear-limit'],
  ['2 bar - 90 psi', 'unclear-limit'],
  ['Level 1/2 - 3/4 in', 'unclear-limit'],
  ['220V +10% -15%', 'unclear-limit'],
])('%s is asked (%s)', (text, code) => {
  const limit = readLimit(text);
  expect([limit?.normal, limit?.doubt?.code]).toEqual([undefined, code]);
});

test.each([
  'AHU- 4 VFD',
  'DB2-C14',
  'Sprinklers level 2-5',
  'Racks 1-20',
  '1-3号泵',
  'Panel 2-4A',
  'Run for 10 min',
  'Open 08:00-17:00',
  'Serviced 2024-01-05',
  '500gal. tank level',
  'Oil above the mark',
  'Rooms 2-3 in the annex',
])('%s holds no limit', (text) => {
  expect(readLimit(text)).toBeUndefined();
});

test('a limit in another unit than the reading is asked', () => {
  expect(readLimit('2-4 bar', { unit: 'psi' })?.doubt?.code).toBe('unclear-limit');
});

const tenths = fc.integer({ min: -999, max: 9999 }).map((value) => value / 10);
const unit = fc.constantFrom('psi', ' bar', '℃', ' °F', 'MPa', '%', ' kW', 'V', ' m³/h');
const style = fc.constantFrom(
  (text: string) => text,
  (text: string) => text.replace(/(\d)\.(\d)/g, '$1,$2'),
  (text: string) =>
    text.replace(/[!-~]/g, (char) => String.fromCharCode(char.charCodeAt(0) + 0xfee0)),
);
const frame = fc.constantFrom('@', 'Supply (@)', 'P-101 outlet @', '2#泵出口 @');

test('any range reads back, however it is typed; backwards, it is asked', () => {
  const dash = fc.constantFrom('-', ' - ', ' -', '–', '~', ' to ', '至');
  fc.assert(
    fc.property(tenths, tenths, dash, unit, style, frame, (min, max, dash, unit, style, frame) => {
      const limit = readLimit(frame.replace('@', style(`${min}${dash}${max}${unit}`)));
      if (min <= max) expect(limit?.normal).toEqual({ min, max });
      else expect(limit?.doubt?.code).toBe('min-above-max');
    }),
    seeded,
  );
});

test('any bound reads back on its own side', () => {
  const words = fc.constantFrom(
    ['≥', 'min'],
    ['at least ', 'min'],
    ['不低于', 'min'],
    ['<=', 'max'],
    ['max. ', 'max'],
    ['不超过', 'max'],
  );
  fc.assert(
    fc.property(tenths, words, unit, style, frame, (value, [word, side], unit, style, frame) => {
      expect(readLimit(frame.replace('@', style(`${word}${value}${unit}`)))?.normal).toEqual({
        [side]: value,
      });
    }),
    seeded,
  );
});

test('no jumble gives a range that is backwards or not finite', () => {
  const piece = fc.constantFrom(...'1 20 0.5 , . - ~ ± % < ≥ ( ) psi max to 以下'.split(' '), ' ');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 10 }), fc.boolean(), (pieces, isLimitCell) => {
      const { min = -1e99, max = 1e99 } = readLimit(pieces.join(''), { isLimitCell })?.normal ?? {};
      expect(min).toBeLessThanOrEqual(max);
    }),
    { ...seeded, numRuns: 1000 },
  );
});

test.each([
  ['0<MW<180', { min: 0, max: 180, minExclusive: true, maxExclusive: true }],
  ['DP<2000', { max: 2000, maxExclusive: true }],
  ['L>%75', { min: 75, minExclusive: true }],
  ['%30<L', { min: 30, minExclusive: true }],
  ['No alarms, temp ≤ 65 °C', { max: 65 }],
  ['无异响、温度不超过70℃且无泄漏', { max: 70 }],
  ['≤ 46 cSt', { max: 46 }],
  ['3-5 бар', { min: 3, max: 5 }],
  ['de 3 a 5 bar', { min: 3, max: 5 }],
  ['entre 3 y 5', { min: 3, max: 5 }],
  ['no debe superar los 80 °C', { max: 80 }],
  ['menor o igual a 4,5 mm/s', { max: 4.5 }],
  ['5 bar como mínimo', { min: 5 }],
])('%s in a column of limits is sure', (text, normal) => {
  expect(readLimit(text, { isLimitCell: true })?.normal).toEqual(normal);
});

test.each([
  ['maks 5', { max: 5 }],
  ['не более 5', { max: 5 }],
  ['ikke over 5 bar', { max: 5 }],
  ['5以下にならない', { min: 5, minExclusive: true }],
  ['>80 (тревога)', { max: 80 }],
  ['Investigate above 80 °C', { max: 80 }],
  ['от 3 до 5', { min: 3, max: 5 }],
])('%s in a column of limits is asked, and what it means is offered', (text, normal) => {
  expect(readLimit(text, { isLimitCell: true })?.doubt?.ways).toContainEqual(
    expect.objectContaining({ normal }),
  );
});

test.each(['max 5k', '5 bar +2/-1', 'min 2 maks 5', '380V 50Hz', '30 min', '≥2 ou <5', '80<'])(
  '%s in a column of limits is asked',
  (text) => {
    expect(readLimit(text, { isLimitCell: true })?.doubt).toBeDefined();
  },
);

// In these, L is the lower end and H the upper. Each says what is good, in some language.
const TWO_ENDS =
  'L-H|L<P<H|H>P>L|H ≥ T ≥ L|L ≤ Temp ≤ H|>L and <H|<H, >L|min L max H|max H min L|L min, H max|min L maks H|maks H min L|de L a H|entre L y H|от L до H|de L à H|L tot H|fra L til H|L以上H以下|L以上、H未満|≥L ve en fazla H|en az L, ≤H|mín. L y no más de H|L 이상 H 이하|L / H|> L, alarm H';
const UPPER_END =
  '≤H|P<H|H>P|no más de H|hasta H|maks H|не более H|не >H|ikke over H|ej över H|niet > H|nicht über H|pas > H|not > H|no > H|不>H|不大於H|H以上にならない|H以上は異常|>H olmamalı|>H (тревога)|Alarm >H|Larm >H|vaihda jos >H|never above H|H o menos|tidak > H|H 이하|无报警，≤H';
const LOWER_END =
  '≥L|L<P|al menos L|no menos de L|minst L|не менее L|ikke under L|ej under L|nicht unter L|nie < L|不<L|L以下にならない|L以下禁止|<L değil|top up below L|rellenar si < L|L or more|最低L';

test('any limit gives its whole range or a question, and never half of it or another', () => {
  const spelling = fc.constantFrom(...[TWO_ENDS, UPPER_END, LOWER_END].join('|').split('|'));
  const width = fc.integer({ min: 1, max: 500 });
  const place = fc.constantFrom('cell', 'cell', 'Давление @', 'Oil pressure (@)', 'Pump 2 temp @');
  const anyUnit = fc.oneof(fc.constant(''), unit);
  let sure = 0;
  fc.assert(
    fc.property(
      spelling,
      tenths,
      width,
      anyUnit,
      style,
      place,
      (form, low, by, unit, style, place) => {
        const ends = { L: low, H: Math.round(low * 10 + by) / 10 };
        const typed = style(form.replace(/[LH](?![a-z])/g, (end) => `${ends[end as 'L']}${unit}`));
        const isLimitCell = place === 'cell';
        const limit = readLimit(isLimitCell ? typed : place.replace('@', typed), { isLimitCell });
        if (isLimitCell) expect(limit, typed).toBeDefined();
        if (!limit?.normal) return;
        sure += 1;
        expect([limit.normal.min, limit.normal.max], typed).toEqual([
          /L(?![a-z])/.test(form) ? ends.L : undefined,
          form.includes('H') ? ends.H : undefined,
        ]);
      },
    ),
    { ...seeded, numRuns: 2000 },
  );
  // Asking about everything would pass too.
  expect(sure).toBeGreaterThan(500);
});
