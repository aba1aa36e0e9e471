import type { TypingFault } from '../../../shared/checks/rules.ts';
import { defineStrings } from '../../ui/strings.ts';

export const useTypingFaults = defineStrings<Record<TypingFault, string>>({
  en: {
    not_a_number: 'Type a number, with no unit.',
    ambiguous: 'The comma could mean thousands or decimals. Leave it out, or type a point.',
    not_an_option: 'Type the number of one of the options.',
    no_photo: 'A photo cannot be typed in. Type ? or leave it empty.',
  },
  zh: {
    not_a_number: '请输入数字，不带单位。',
    ambiguous: '无法判断逗号是千位分隔符还是小数点。请去掉逗号，或改用小数点。',
    not_an_option: '请输入其中一个选项的编号。',
    no_photo: '照片无法录入。请输入 ? 或留空。',
  },
});
