import { expect, test } from 'vitest';
import type { Check } from '../checklists/checklist.ts';
import { readTyped } from './paper.ts';

const base = { id: 'check', label: 'Pump' };
const CHECKS = {
  status: { ...base, kind: 'status' },
  reading: { ...base, kind: 'reading' },
  mode: { ...base, kind: 'choice', options: ['Auto', 'Hand', '-'], expected: [] },
  stage: { ...base, kind: 'choice', options: ['0', '1', '2'], expected: [] },
  text: { ...base, kind: 'text' },
  photo: { ...base, kind: 'photo' },
} satisfies Record<string, Check>;

test.each([
  ['status', ' ', { value: null }],
  ['status', '１', { value: { status: 'ok' } }],
  ['status', 'Fail', { value: { status: 'fail' } }],
  ['status', '3', { fault: 'not_an_option' }],
  ['reading', '-4,5', { value: { reading: -4.5 } }],
  ['reading', '-', { value: { unavailable: 'not_running' } }],
  ['reading', '？', { value: { unavailable: 'cannot_read' } }],
  ['reading', '1,234', { fault: 'ambiguous' }],
  ['reading', '5o', { fault: 'not_a_number' }],
  ['mode', '2', { value: { choice: 'Hand' } }],
  ['mode', 'auto ', { value: { choice: 'Auto' } }],
  ['mode', '-', { value: { choice: '-' } }],
  ['stage', '1', { value: { choice: '1' } }],
  ['stage', '3', { fault: 'not_an_option' }],
  ['text', '-', { value: { unavailable: 'not_running' } }],
  ['text', '?', { value: { unavailable: 'cannot_read' } }],
  ['text', '- see log', { value: { text: '- see log' } }],
  ['photo', '1', { fault: 'no_photo' }],
] as const)('a %s check typed as "%s"', (name, typed, expected) => {
  expect(readTyped(CHECKS[name], typed)).toEqual(expected);
});
