import { plain } from '../../checks/plain.ts';
import { remembering } from '../remembering.ts';

/** Each unit as it is shown, then its other spellings. */
const UNITS = [
  '°C|oC|degC|deg C|deg. C|° C|摄氏度|°С|C,°F|oF|degF|deg F|deg. F|° F|F,°|deg|degrees|grados|度,K',
  '%RH|RH%|% RH|RH|%rF,%|percent,%LEL,ppm,ppb,mg/L,g/L,mmol/L,µS/cm|uS/cm,µS|uS,mS/cm,NTU,°dH',
  'psi|psig,PSID,bar|barg|bars|bares|бар,mbar,Pa,kPa|кПа,MPa|兆帕|МПа,hPa,mmHg,inHg,inH2O|in wc|inwc|in w.c|in. w.c|in.w.c|in w.g,mmH2O,kg/cm²|kgf/cm²|кгс/см²',
  'V|volts|volt|voltios|В|VAC|VDC|伏,kV,mV,A|amps|amp|amperes|amperios|А|安,mA,kA,Hz|赫兹|Гц,Ω|ohm|ohms|欧,kΩ,MΩ|兆欧,Ah',
  'W,kW|千瓦|кВт,MW,kVA,MVA,kvar,Mvar,kWh|kW·h,MWh,TR|tons|RT,BTU,GJ',
  'GPM,GPH,CFM,L/s,L/min|lpm,L/h,m³/h,Nm³/h,m³/min,t/h,kg/h,lb/hr,m/s,mm/s,in/s|ips,fpm|ft/min,rpm|r/min|U/min',
  'gal|gallons,L|litres|liters|litros|升,m³|立方米,t|吨,kg,lb|lbs,in|inch|inches|",ft|feet,µm|um|micron|microns|微米,mm|毫米|мм,cm,m|metres|meters|metros|米',
  'dB|dBA|dB(A),lux,h|hr|hrs|hours|horas|小时,s|sec|seconds|segundos|秒,minutes|mins|minutos|分钟,N·m|Nm',
].flatMap((line) => line.split(',').map((unit) => unit.split('|')));

// One letter is a unit only in its own case: "5 A" is a current, "5 a" is not.
const keyOf = (spelling: string): string =>
  spelling.length === 1 ? spelling : spelling.toLowerCase();

const BY_SPELLING = new Map(
  UNITS.flatMap((spellings) => spellings.map((spelling) => [keyOf(plain(spelling)), spellings[0]])),
);

/** "5 in the tank", "2 of them", "3 a 5" and "5 a la salida" have no unit, and "5k" may be thousands. */
const ALSO_A_WORD: Record<string, string> = {
  in: 'in(?! ?[a-z])',
  oF: 'oF(?! ?[a-z])',
  A: 'A(?! -?\\d| l[ao]s? | plena )',
  K: '(?<= )K',
};

const SPELLINGS = UNITS.flat()
  .map(plain)
  .sort((a, b) => b.length - a.length)
  .map((spelling) => spelling.replace(/[.()]/g, '\\$&'))
  .map((spelling) => ALSO_A_WORD[spelling] ?? spelling);

/** The source of a pattern, to be used without regard to case, that matches any unit. */
export const UNIT_PATTERN = `(?:${SPELLINGS.join('|')})(?:(?<=%)|(?![a-zà-öø-ÿа-я]|/[a-zа-я]))`;

/** With the degree sign in the place of those that look like it. */
export function withDegrees(text: string): string {
  return text.replace(/[º˚]|⁰(?= ?[CF]\b)/g, '°');
}

/** The unit that this whole text spells. */
export const unitOf = remembering((text: string): string | undefined => {
  if (text === '' || text.length > 24) return undefined;
  const bare = plain(withDegrees(text)).replace(/^[([]|[.\]]$|(?<!\(A)\)$/g, '');
  return BY_SPELLING.get(keyOf(bare));
});

const PER =
  /^(?:1|[^\d/ ]{1,8}[23]?) ?\/ ?(?:[hsdlgt]|hr|min|sec|day|d[ií]a|kg|[dm]l|kwh|[nkcm]?m[23]|[kcm]m|m|met(?:er|re|ro)|[чсл]|мин|[мс]м?[23]|[时分秒天日升吨]|小时|分钟)$/iu;

/** A unit that we do not know, by its shape: "mg/Nm3", "cSt", "°Bx". No word is written so. */
export function looksLikeUnit(typed: string): boolean {
  const text = plain(typed).replace('\\', '/');
  if (PER.test(text)) return !/^\p{Lu} ?\/ ?\p{Lu}$|^n\/d$/u.test(text);
  return (
    /^(?:[a-z]{1,2}[A-Z][a-zA-Z]?|[°%‰μΩ]\p{L}{0,4}|\p{L}{1,3}[·Ω]\p{L}{0,3})$/u.test(text) &&
    text !== 'pH'
  );
}

const BRACKETED = /[([]([^()[\]]{1,12})[)\]]/g;
const AS_LAST_WORD = new RegExp(
  `(?:[ /,]|(?=[°%])|(?<=\\p{Script=Han}))(${UNIT_PATTERN})\\.?$`,
  'iu',
);
/** More often a name or an ordinary word: "Pump A", "Temp in", "Feed (A)". */
const ALSO_A_NAME = /^([a-z"]|[ва]|in|rh|rt|tr|pa|us|of|oc|\p{Script=Han}+)$/iu;

/** At the end of a task these are as often something else: "MV", "bus bar", "water meters". */
const ALSO_A_THING =
  /^(?:DB|MV|MA|KA|AH|CM|MM|UM|FT|LB|HR|GJ|NM|IPS|BTU|[Bb]ar(?:s|es)?|BARS?|[Ff]eet|FEET)$/;
const NEVER_ALONE = /^(?:met[er]+s|metros|minut[eo]s|mins|sec|seconds|segundos|um)$/i;

/** "Supply temp (°C)", "压力/MPa", "Flow GPM". One letter counts only after a quantity. */
export const unitInLabel = remembering((label: string): string | undefined => {
  const text = plain(withDegrees(label));
  // With much of a sentence still to come, a unit is only mentioned.
  const isNearEnd = ({ index }: RegExpExecArray): boolean =>
    text
      .slice(index)
      .replace(/\([^()]*\)/g, '')
      .trim()
      .split(' ').length < 4;
  const inBrackets = [...text.matchAll(BRACKETED)].filter(isNearEnd).map((match) => match[1] ?? '');
  const last = AS_LAST_WORD.exec(text);
  const atEnd = last?.[1] && !/\d ?$/.test(text.slice(0, last.index)) ? last[1] : '';
  const isSure = (spelling: string): boolean => !ALSO_A_NAME.test(spelling);
  const isUnitAtEnd = ALSO_A_THING.test(atEnd)
    ? hasQuantity(text)
    : isSure(atEnd) && !NEVER_ALONE.test(atEnd);
  const spelling = [
    ...inBrackets.filter(
      (inside) => isSure(inside) || hasQuantity(text) || /volt|amper/i.test(text),
    ),
    ...(isUnitAtEnd || /(电流|电压|current|voltage)[ /,]?[AV]$/i.test(text) ? [atEnd] : []),
  ].find(unitOf);
  return spelling ? unitOf(spelling) : inBrackets.findLast(looksLikeUnit);
});

/** In Spanish the quantity comes first: "Presión de aceite". */
const SPANISH_QUANTITY =
  'temperatura|presi[oó]n|humedad|tensi[oó]n|voltaje|corriente|amperaje|caudal|frecuencia|velocidad|potencia|conductividad|vibraci[oó]n|lectura';
const STARTS_WITH_QUANTITY = new RegExp(`^(?:${SPANISH_QUANTITY})(?: del? | en |[.: ]*$)`, 'i');
const QUANTITY =
  '\\b(?:temp|temperature|pressure|press|humidity|voltage|volts|current|amps|flow|frequency|speed|load|' +
  'power|resistance|conductivity|ph|d/?p|reading|total|hours|vibration)s?|temperatur|druck|spannung|' +
  'strom|feuchte|温度|湿度|压力|压差|电压|电流|流量|频率|转速|功率|电阻|读数|[水油][温压]|温升|振动|电导率|ph值';
const HAS_QUANTITY = new RegExp(
  `(?:${QUANTITY}|${SPANISH_QUANTITY}|level|nivel|液位|水位)(?![a-z])`,
  'i',
);
const ENDS_IN_QUANTITY = new RegExp(`(?:${QUANTITY})(?: in| out)?[.: ]*(?:\\([^()]*\\))?$`, 'i');

export function hasQuantity(text: string): boolean {
  return HAS_QUANTITY.test(text);
}

/** It has a quantity or a unit anywhere in it. */
export function namesMeasure(text: string): boolean {
  return hasQuantity(text) || unitInLabel(text) !== undefined;
}

/** "Oil pressure" asks for a number; "Pressure gauge intact" and "Check oil pressure" do not. */
export function namesQuantity(text: string): boolean {
  const words = plain(text);
  const isVerdict = /^(no|is)\b|是否|无|\b(sin|normal|correct[ao]|adecuad[ao]|ok)\b.{0,12}$/i;
  if (isTask(words)) return false;
  if (STARTS_WITH_QUANTITY.test(words)) return !isVerdict.test(words);
  return ENDS_IN_QUANTITY.test(words) && !/^(no|is)\b|是否|无/i.test(words);
}

/** It starts by telling the operator to do something other than take a reading. */
export function isTask(text: string): boolean {
  return /^(?:(?:check|inspect|verify|ensure|confirm|clean|tighten|grease|lubricate|replace|revisar|verificar|comprobar|inspeccionar|limpiar)\b|检查|清[洁理扫])/i.test(
    text,
  );
}

const ALIKE = [
  ['°', '°C'],
  ['°', '°F'],
  ['°', 'kWh'],
  ['psi', 'PSID'],
  ['in', 'inH2O'],
  ['µS', 'µS/cm'],
];

/** False only when both units are known, or have the shape of one, and differ. */
export function unitsAgree(first: string | undefined, second: string | undefined): boolean {
  const [a, b] = [first, second].map(
    (unit = '') => unitOf(unit) ?? (looksLikeUnit(unit) ? plain(unit).toLowerCase() : undefined),
  );
  // "% full" and "%vol" are percentages.
  if (a?.startsWith('%') && b?.startsWith('%') && (a === '%' || b === '%')) return true;
  return !a || !b || a === b || ALIKE.some((pair) => pair.includes(a) && pair.includes(b));
}
