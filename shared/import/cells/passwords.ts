const NAME =
  '(?:\\b(?:password|passwd|passcode|passwort|kennwort|pwd|p/w|(?:door|access|lock|gate|alarm|keypad|entry) code)\\b|密码|口令)';
/** Also everyday words ("PW pump", "shear pin", "pass"), so these need a sign or digits. */
const SHORT_NAME = '\\b(?:pw|pass|pin|login|combo|combination)\\b';
const SIGN = ' ?(?:[:：=]|is\\b|为|是(?!否)) ?';
const NOT_A_STATE = '(?!(?:in|not|set|ok|changed|required|secure|intact|fitted|present|locked)\\b)';
const WORD = '[^\\s()（），。；]+';
/** In quotes, or a word, or "user / password". */
const VALUE = `(?:["“][^"”]{1,60}["”]|${WORD}(?: / ${WORD})?)`;

const PASSWORD = new RegExp(
  `((?:${NAME}|${SHORT_NAME})${SIGN}${NOT_A_STATE}|${NAME} ?-? ?(?=["“]|[!-~]{0,30}[\\d@#$!])|${SHORT_NAME} ?(?=[a-z]{0,20}\\d{3}))(?! )${VALUE}`,
  'gi',
);

/** The text with whatever looks like a password struck out. */
export function withoutPasswords(text: string): string {
  return text.replace(PASSWORD, '$1•');
}
