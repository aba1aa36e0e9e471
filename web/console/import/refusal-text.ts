import { MAX_CHECKS } from '../../../shared/checklists/checklist.ts';
import {
  MAX_FILE_MB,
  MAX_FILLED_ROWS,
  MAX_UNPACKED_MB,
  type Refusal,
  type RefusalCode,
} from '../../../shared/import/refusal.ts';
import { useLanguage } from '../../ui/strings.ts';

/** A refusal brings its own English. */
const CHINESE: Record<RefusalCode, string> = {
  'old-xls': '这是旧版 Excel 文件（.xls）。请用 Excel 打开，另存为 Excel 工作簿（.xlsx）。',
  encoding: '此文件不是 UTF-8 编码。请用 Excel 打开，另存为“CSV UTF-8”或 .xlsx。',
  'password-protected': '此工作簿设有密码。请另存一份不带密码的副本再导入。',
  'not-a-sheet': '此文件不是 .xlsx 或 CSV 表格，或已损坏。请用电子表格软件打开，另存为 .xlsx。',
  'broken-quotes': '此 CSV 文件中有未闭合的引号。请修正，或重新另存为“CSV UTF-8”或 .xlsx。',
  empty: '此文件没有内容。请确认文件无误且已保存。',
  'no-checks': '未找到检查项。请在其上方加一行表头，其中一列名为“检查项目”。',
  'only-hidden': '显示的工作表中未找到检查项，隐藏的工作表不会被读取。请取消隐藏，或填写其名称。',
  'no-such-sheet': '文件中没有该名称的工作表。请填写其中一个工作表的名称。',
  'too-large': `文件超过 ${MAX_FILE_MB} MB。请删除图片和历史记录，或将巡检表复制到新工作簿。`,
  'too-large-unpacked': `工作簿解压后超过 ${MAX_UNPACKED_MB} MB。请只将巡检表的单元格复制到新工作簿。`,
  'too-many-rows': `有内容的行超过 ${MAX_FILLED_ROWS} 行。请删除历史记录，或每次只导入一个工作表。`,
  'too-many-checks': `检查项超过 ${MAX_CHECKS} 个。请拆分为多张检查表，或每次只导入一个工作表。`,
  'too-complex':
    '读取此文件耗时或占用内存过多，通常是远处有零散单元格所致。请只将巡检表的单元格复制到新工作簿。',
  busy: '等待导入的文件过多，请一分钟后再试。',
};

export function useRefusalText(): (refusal: Refusal) => string {
  const language = useLanguage();
  return ({ code, message, detail }) => {
    if (language === 'en') return message;
    const row = detail?.match(/^row (\d+)$/)?.[1];
    if (row) return `${CHINESE[code]}（第 ${row} 行）`;
    const namesSheets = code === 'no-such-sheet' || code === 'only-hidden';
    return namesSheets ? `${CHINESE[code]}（${detail}）` : CHINESE[code];
  };
}
