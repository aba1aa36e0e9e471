import { plain } from '../checks/plain.ts';

/** Each unit as it is shown, then its other spellings. */
const UNITS = [
  '°C|oC|degC|deg C|deg. C|° C|摄氏度|C,°F|oF|degF|deg F|deg. F|° F|F,°|deg|degrees|度,K',
  '%RH|RH%|% RH|RH|%rF,%|percent,%LEL,ppm,ppb,mg/L,g/L,mmol/L,µS/cm|uS/cm,µS|uS,mS/cm,NTU,°dH',
  'psi|psig,PSID,bar|barg,mbar,Pa,kPa,MPa|兆帕,hPa,mmHg,inHg,inH2O|in wc|inwc|in w.c|in. w.c|in.w.c|in w.g,mmH2O,kg/cm²|kgf/cm²',
  'V|volts|volt|VAC|VDC|伏,kV,mV,A|amps|amp|安,mA,kA,Hz|赫兹,Ω|ohm|ohms|欧,kΩ,MΩ|兆欧,Ah',
  'W,kW|千瓦,MW,kVA,kvar,kWh|kW·h,MWh,TR|tons|RT,BTU,GJ',
  'GPM,GPH,CFM,L/s,L/min|lpm,L/h,m³/h,Nm³/h,m³/min,t/h,kg/h,lb/hr,m/s,mm/s,in/s|ips,fpm|ft/min,rpm|r/min|U/min',
  'gal|gallons,L|litres|liters|升,m³|立方米,t|吨,kg,lb|lbs,in|inch|inches|",ft|feet,µm|um|micron|microns|微米,mm|毫米,cm,m|米',
  'dB|dBA|dB(A),lux,h|hr|hrs|hours|小时',
].flatMap((line) => line.split(',').map((unit) => unit.split('|')));

// One letter is a unit only in its own case: "5 A" is a current, "5 a" is not.
const keyOf = (spelling: string): string =>
  spelling.length === 1 ? plain(spelling) : plain(spelling).toLowerCase();

const BY_SPELLING = new Map(
  UNITS.flatMap((spellings) => spellings.map((spelling) => [keyOf(spelling), spellings[0]])),
);

const SPELLINGS = UNITS.flat()
  .map(plain)
  .sort((a, b) => b.length - a.length)
  .map((spelling) => spelling.replace(/[.()]/g, '\\$&'))
  .map((spelling) => (spelling === 'in' ? 'in(?! ?[a-z])' : spelling));

/** The source of a pattern, to be used without regard to case, that matches any unit. */
export const UNIT_PATTERN = `(?:${SPELLINGS.join('|')})(?:(?<=%)|(?![a-z]|/[a-z]))`;

/** The unit that this whole text spells. */
export function unitOf(text: string): string | undefined {
  return BY_SPELLING.get(keyOf(plain(text).replace(/^[([]|[.\]]$|(?<!\(A)\)$/g, '')));
}

const BRACKETED = /[([]([^()[\]]{1,12})[)\]]/g;
const AS_LAST_WORD = new RegExp(
  `(?:[ /,]|(?=[°%])|(?<=\\p{Script=Han}))(${UNIT_PATTERN})\\.?$`,
  'iu',
);
/** More often a name or an ordinary word: "Pump A", "Temp in", "Feed (A)". */
const ALSO_A_NAME = /^([a-z"]|in|rh|rt|tr|pa|us|of|oc|\p{Script=Han}+)$/iu;

const ALSO_AN_ABBREVIATION = /^(mv|ma|ka|ah|cm|mm|um|ft|lb|hr|gj|ips|gal|bar|feet|tons|lux|amp)$/i;

/** "Supply temp (°C)", "压力/MPa", "Flow GPM". One letter counts only after a quantity. */
export function unitInLabel(label: string): string | undefined {
  const text = plain(label);
  const inBrackets = [...text.matchAll(BRACKETED)].map((match) => match[1] ?? '');
  const last = AS_LAST_WORD.exec(text);
  const atEnd = last?.[1] && !/\d ?$/.test(text.slice(0, last.index)) ? last[1] : '';
  const isSure = (spelling: string): boolean => !ALSO_A_NAME.test(spelling);
  // "The cable box on the MV" ends in an abbreviation, and "Signal mV" in a unit.
  const isAsShown = atEnd === plain(unitOf(atEnd) ?? '') && !/^[A-Z]+$/.test(atEnd);
  const isUnitAtEnd =
    isSure(atEnd) && (isAsShown || !ALSO_AN_ABBREVIATION.test(atEnd) || hasQuantity(text));
  const spelling = [
    ...inBrackets.filter((inside) => isSure(inside) || hasQuantity(text)),
    ...(isUnitAtEnd || /(电流|电压|current|voltage)[ /,]?[AV]$/i.test(text) ? [atEnd] : []),
  ].find(unitOf);
  return spelling && unitOf(spelling);
}

const QUANTITY =
  '\\b(?:temp|temperature|pressure|press|humidity|voltage|volts|current|amps|flow|frequency|speed|load|' +
  'power|resistance|conductivity|ph|d/?p|reading|total|hours|vibration)s?|temperatur|druck|spannung|' +
  'strom|feuchte|温度|湿度|压力|压差|电压|电流|流量|频率|转速|功率|电阻|读数|[水油][温压]|温升|振动|电导率|ph值';
const HAS_QUANTITY = new RegExp(`(?:${QUANTITY}|level|液位|水位)(?![a-z])`, 'i');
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
  return (
    ENDS_IN_QUANTITY.test(words) && !/^(check|inspect|verify|no|is)\b|^检查|是否|无/i.test(words)
  );
}

const ALIKE = [
  ['°', '°C'],
  ['°', '°F'],
  ['°', 'kWh'],
  ['%', '%RH'],
  ['%', '%LEL'],
  ['psi', 'PSID'],
  ['in', 'inH2O'],
  ['µS', 'µS/cm'],
];

/** False only when both units are known, and differ. */
export function unitsAgree(first: string | undefined, second: string | undefined): boolean {
  const [a, b] = [unitOf(first ?? ''), unitOf(second ?? '')];
  return !a || !b || a === b || ALIKE.some((pair) => pair.includes(a) && pair.includes(b));
}
