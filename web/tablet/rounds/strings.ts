import { defineStrings } from '../../ui/strings.ts';

/** The words that several parts of the round screen share. */
export const useRoundStrings = defineStrings({
  en: {
    progress: '{{answered}} of {{asked}} answered',
    nextUnanswered: 'Next unanswered',
    search: 'Search',
    scan: 'Scan a tag',
    details: 'Details',
    wholeSection: 'Whole section',
    limits: 'Normal {{range}}',
    expected: 'Expected: {{options}}',
    previous: 'Previous {{reading}}',
    notNeeded: 'Not needed in this round',
    outOfService: 'Out of service: {{reason}}',
    note: 'Note',
  },
  zh: {
    progress: '已填 {{answered}} / {{asked}} 项',
    nextUnanswered: '下一未填项',
    search: '搜索',
    scan: '扫描标签',
    details: '详情',
    wholeSection: '整个分区',
    limits: '正常 {{range}}',
    expected: '应为：{{options}}',
    previous: '上次 {{reading}}',
    notNeeded: '本次巡检无需填写',
    outOfService: '已停用：{{reason}}',
    note: '备注',
  },
});
