import { defineStrings } from '../../ui/strings.ts';

export const useSessionStrings = defineStrings({
  en: {
    who: 'Who are you?',
    again: 'Sign in to go on',
    takesOver: 'Who takes over?',
    handedOn: '{{name}} has signed and handed the round on.',
    switchFrom: '{{name}}: Switch operator',
  },
  zh: {
    who: '请选择巡检员',
    again: '请登录后继续',
    takesOver: '由谁接手？',
    handedOn: '{{name}}已签名并移交本次巡检。',
    switchFrom: '{{name}}：切换巡检员',
  },
});
