import type { Check } from '../../shared/checklists/checklist.ts';
import type { Value } from '../../shared/checklists/value.ts';
import { valueText } from '../../shared/checklists/value-text.ts';
import { defineStrings } from './strings.ts';

/** The words for values, abnormalities and flags, keyed as they are stored. */
export const useAnswerStrings = defineStrings({
  en: {
    ok: 'OK',
    fail: 'Fail',
    photo: 'Photo',
    not_running: 'Not running',
    cannot_read: "Can't read",
    unanswered: 'No answer',
    failed: 'Failed',
    low: 'Too low',
    high: 'Too high',
    backwards: 'Ran backwards',
    unexpected: 'Not as expected',
    clock: 'Clock in doubt',
    disabled_operator: 'Operator disabled',
    unverified: 'Without PIN',
    from_file: 'Loaded from a file',
  },
  zh: {
    ok: '正常',
    fail: '异常',
    photo: '照片',
    not_running: '未运行',
    cannot_read: '无法读取',
    unanswered: '未填写',
    failed: '异常',
    low: '偏低',
    high: '偏高',
    backwards: '读数倒退',
    unexpected: '与预期不符',
    clock: '时钟存疑',
    disabled_operator: '巡检员已停用',
    unverified: '未验证 PIN',
    from_file: '由文件导入',
  },
});

export function withUnit(amount: number | string, check: Check | undefined): string {
  return check?.kind === 'reading' && check.unit ? `${amount} ${check.unit}` : String(amount);
}

export function useValueText(): (value: Value, check?: Check, decimals?: number) => string {
  const t = useAnswerStrings();
  return (value, check, decimals) => valueText(value, check, t, decimals);
}
