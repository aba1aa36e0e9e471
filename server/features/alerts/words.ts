import type { AlertLanguage } from '../../../shared/alerts/channel.ts';

const en = {
  kinds: {
    'task.authorised': 'Order authorised',
    'round.missed': 'Missed round',
    'tablet.silent': 'Silent tablet',
    'finding.worsened': 'Worse finding',
    'finding.opened': 'New finding',
  },
  severities: { low: 'low severity', medium: 'medium severity', high: 'high severity' },
  abnormalities: {
    failed: 'failed',
    low: 'too low',
    high: 'too high',
    backwards: 'ran backwards',
    unexpected: 'not as expected',
  },
  reopened: 'reopened',
  replaces: 'replaces the earlier order',
  test: 'Test message. Alerts will arrive here.',
  open: 'Open in ShiftCheck',
  labelled: (label: string, text: string): string => `${label}: ${text}`,
  digest: (count: number, tally: string[]): string => `${count} alerts (${tally.join(', ')})`,
  more: (count: number): string => `… and ${count} more`,
  limit: (amount: string): string => `limit ${amount}`,
  due: (time: string): string => `due ${time}`,
  mayBeOn: (tablets: string[]): string => `may be unsent on ${tablets.join(', ')}`,
  silentSince: (time: string): string => `not heard since ${time}`,
  unsent: (count: number): string => `${count} unsent at that time`,
  forFinding: (title: string): string => `for ${title}`,
};
export type Words = typeof en;

const zh: Words = {
  kinds: {
    'task.authorised': '采购已批准',
    'round.missed': '漏检',
    'tablet.silent': '平板久未联系',
    'finding.worsened': '缺陷恶化',
    'finding.opened': '新缺陷',
  },
  severities: { low: '严重程度低', medium: '严重程度中', high: '严重程度高' },
  abnormalities: {
    failed: '异常',
    low: '偏低',
    high: '偏高',
    backwards: '读数倒退',
    unexpected: '与预期不符',
  },
  reopened: '已重新打开',
  replaces: '取代之前的订单',
  test: '测试消息。告警将发送到这里。',
  open: '在 ShiftCheck 中打开',
  labelled: (label, text) => `${label}：${text}`,
  digest: (count, tally) => `${count} 条告警（${tally.join('，')}）`,
  more: (count) => `……另有 ${count} 条`,
  limit: (amount) => `限值 ${amount}`,
  due: (time) => `应于 ${time} 前完成`,
  mayBeOn: (tablets) => `可能仍在 ${tablets.join('、')} 上未发送`,
  silentSince: (time) => `自 ${time} 起未联系`,
  unsent: (count) => `当时有 ${count} 条未发送`,
  forFinding: (title) => `对应缺陷：${title}`,
};

export const WORDS: Record<AlertLanguage, Words> = { en, 'zh-CN': zh };
