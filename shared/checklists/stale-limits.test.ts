import { expect, test } from 'vitest';
import type { ChecklistContent } from './checklist.ts';
import { staleLimits } from './stale-limits.ts';

function list(fields: object): ChecklistContent {
  const sections = ['1', '2'].map((id) => ({
    id: `s${id}`,
    title: `AHU ${id}`,
    checks: [{ id, kind: 'reading' as const, label: 'Filter', ...fields }],
  }));
  return { title: 'Air', sections };
}
const max = (value: number) => ({ normal: { max: value } });

test.each<[object, object, number[]]>([
  [{ label: 'Filter DP (max 250 Pa)', ...max(250) }, max(200), [250]],
  [{ label: 'Filter DP (MAX250Pa)', ...max(250) }, { normal: undefined }, [250]],
  [
    { label: 'Air (16-22 °C)', normal: { min: 16, max: 22 } },
    { normal: { min: 16, max: 24 } },
    [22],
  ],
  [{ label: 'Store (-18 °C)', ...max(-18) }, max(-20), [-18]],
  [{ instructions: 'Keep under 3,000.', ...max(3000) }, max(2500), [3000]],
  [
    { secondLabel: '压力不超过１０,５', critical: { max: 10.5 } },
    { critical: { max: 10 } },
    [10.5],
  ],
  [{ label: 'DP (max 250)', ...max(250) }, { ...max(200), critical: { max: 250 } }, [250]],
  [{ label: 'DP (max 250)', ...max(250) }, { label: 'DP (max 200)', ...max(200) }, []],
  [max(250), { label: 'DP (200, trip 250)', ...max(200), critical: { max: 250 } }, []],
  [{ label: 'DP (max 250)', ...max(250) }, { normal: { min: 10, max: 250 } }, []],
  [{ label: 'CO2 at AHU-2, 12 or 2.5 m up', ...max(2) }, max(3), []],
])('%j changed by %j still gives %j, once for both machines', (before, change, limits) => {
  const stale = staleLimits(list(before), list({ ...before, ...change }));
  expect(stale.map(({ limit }) => limit)).toEqual(limits);
});
