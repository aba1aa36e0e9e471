import { aroundRounds } from '../shell/around-rounds.tsx';

export const SignedOut = aroundRounds(async () => (await import('./signed-out.tsx')).SignedOut);

export const ChooseOperator = aroundRounds(
  async () => (await import('./choose-operator.tsx')).ChooseOperator,
);

export const LanguagePicker = aroundRounds(
  async () => (await import('../../ui/language-picker.tsx')).LanguagePicker,
);
