import { wordKey } from '../texts.ts';
import { COMPARISON_PATTERN, type Form } from './limit-forms.ts';
import type { LimitContext } from './limit-ranges.ts';
import { hasQuantity, unitOf } from './units.ts';

// The safety net under the patterns for limits. No list of dangerous words is whole, least of all in
// a language that we do not read. So a limit is sure only if the words around it are known to be
// harmless, and no figure or comparison is left over.

const HARMLESS = new Set(
  [
    // Words that state a limit.
    'is are be must should shall keep kept stay remain maintain ensure check verify confirm read show draw hold run running',
    'the an of and to from between within in on at for per with normal normally range limit standard spec value ok good',
    'acceptable allowed operating working approx about typical typically target green zone band gauge indicator full all each',
    'es esta debe ser estar mantener verificar revisar comprobar el la los las de del en al entre desde con rango limite valor aprox',
    'soll von zwischen und bereich ca',
    // What is measured.
    'inlet outlet out supply return suction discharge delivery differential diff drop rise vacuum output input ambient room',
    'oil water air gas fuel steam coolant bearing winding motor pump fan filter strainer tank battery boiler chiller compressor',
    'generator engine header line phase surface casing fridge freezer noise gap clearance thickness depth weight charge capacity',
    'chlorine hardness turbidity oxygen concentration insulation nde ec orp co lel cod bod pue',
    'entrada salida succion descarga aceite agua aire vapor bomba filtro tanque rodamiento bateria linea fase carga',
  ].flatMap((line) => line.split(' ')),
);
/** They show that a clause beside the limit's own, such as "no leaks", is in a language that we read. */
const REMARK =
  /\b(?:no|not|free|clean|clear|dry|tight|smooth|steady|stable|intact|sin|limpi[oa]|keine?)\b/i;

/** With these, a limit may hold only at times. */
const CONDITION =
  /\b(?:if|when|unless|except|summer|winter|wenn|si|cuando|salvo|verano|invierno)\b|[若如当禁]|[夏冬]季/i;
const NEGATION =
  /\b(?:not|never|no(?!\.? ?\d)|without|avoid|nunca|sin|evitar|nicht|keine?)\b|n't\b|不[得应能可宜要允]|[不无未非勿] ?$|避免/i;
/** "Trips at", "Top up below": the limit that follows marks what is bad. */
const CALL_TO_ACT =
  /\b(?:alarm[as]?|trips?|warning|critical|danger|fault|cut-?out|shut ?down|disparo)\b[^)]{0,24}$|(?:^|[(.,;-] ?)(?:replace|refill|fill|top up|add|change|clean|call|report|notify|order|reorder|stop|cambiar|rellenar|avisar|parar)\b|报警|告警(?!灯)|跳闸|更换|停机|联锁/i;
const THEN_ACT =
  /^[ ,:=()-]*(?:alarm|trip|replace|refill|call|report|notify|stop|is (?:bad|abnormal|a fault))|^ ?时|^.{0,3}(?:报警|告警|跳闸|更换|停机|异常|需|应|须)/i;
/** "No alarms" calls for nothing. */
const ABSENT = /\b(?:no|sin|without) \p{L}+|无\p{L}{2}/giu;
const COMPARISON = new RegExp(`${COMPARISON_PATTERN}|≠`, 'i');
/** A list's numbers, tags, standards and intervals: "1.", "L1", "2#", "ISO 10816", "every 2". */
const NO_FIGURES =
  /(?<=^|[ ;。])\(?\d[.、)](?! ?\d)(?= ?\p{L})|(?<![a-z])(?:[A-Z]{1,3}-?\d{1,3}[A-Z]?(?![\d.,])|(?:ISO|IEC|EN|DIN|BS|GB|NFPA|ASTM|SOP|NOM|UNE)[/T -]{0,3}\d[\d.:-]*)|#\d+|\d+[#号]|(?:every|cada|每) ?\d+/gu;
const CLAUSE_END = /[,;。、()[\]]|\. |且| and (?=no )| y (?=sin )/;
const HAN = /\p{Script=Han}/u;
const WORD = /\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{M}])+/gu;
/** "P", "ΔT", "TDS": no language negates without a vowel. */
const SYMBOL = /^(?:[a-zа-я\p{Script=Greek}]|Δ[a-z]|[b-df-hj-np-tv-xz]+)$/iu;
const HAN_ENDING = /^(?:之间|范围内?|以?内|为?正常|为宜|为?合格|左右)$/;

/** The text without the digits that cannot be a limit, each replaced so that all else stays in place. */
export function withoutNames(text: string): string {
  return text.replace(NO_FIGURES, (name) => '_'.repeat(name.length));
}

function isHarmless(word: string, { unit = '', label = '' }: LimitContext): boolean {
  const key = wordKey(word);
  return (
    HARMLESS.has(key) ||
    HARMLESS.has(key.replace(/s$/, '')) ||
    SYMBOL.test(word) ||
    hasQuantity(word) ||
    unitOf(word) !== undefined ||
    wordsIn(unit).some((own) => wordKey(own) === key) ||
    (key.length > 3 && wordKey(label).includes(key))
  );
}

function wordsIn(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** Whether words go on after a figure, as in "loads over 25 kg are lifted by two". */
export function wordsFollow(after: string, context: LimitContext): boolean {
  const [clause = ''] = withoutNames(after).split(CLAUSE_END);
  // "5k" may be thousands.
  if (/^[kKM]\b/.test(clause)) return true;
  // "Max 30 min" ends in its unit.
  return !wordsIn(clause.replace(/^ ?min\b/i, '')).every((word) =>
    HAN.test(word) ? HAN_ENDING.test(word) : isHarmless(word, context),
  );
}

/** "Pump 2" and "No 2 oil" are names. In "maks 5", the figure may be a limit's other end. */
function endsInFigure(name: string, context: LimitContext): boolean {
  const [, noun = '', figure, rest = ''] = /(\p{L}*)[ .]*(-?\d[\d.,]*)(\D*)$/u.exec(name) ?? [];
  const isNoun = (word: string): boolean =>
    !unitOf(word) && (HAN.test(word) || (word.length > 2 && isHarmless(word, context)));
  if (figure === undefined || wordsIn(rest).some(isNoun)) return false;
  return !(isNoun(noun) && !hasQuantity(noun) && /^\d+$/.test(figure) && rest.trim() === '');
}

/** The text around a limit, without the digits of names. */
interface Around {
  before: string;
  /** What its own clause has before it. */
  lead: string;
  /** The texts between its ends, as the "and" of "above 2 and below 5". */
  between: string[];
  after: string;
}

function around(forms: Form[], text: string): Around {
  const bare = withoutNames(text);
  const [before = '', ...between] = forms.map((form, at) =>
    bare.slice(forms[at - 1]?.end ?? 0, form.start),
  );
  const lead = before.split(CLAUSE_END).at(-1) ?? '';
  return { before, lead, between, after: bare.slice(forms.at(-1)?.end) };
}

/** Why the limit that these forms spell is not sure, if it is not. */
export function worryAbout(
  forms: Form[],
  text: string,
  context: LimitContext,
): 'figures' | 'marks-bad' | 'words' | undefined {
  const { before, lead, between, after } = around(forms, text);
  const isKnown = (word: string): boolean => HAN.test(word) || isHarmless(word, context);
  const isPlain = (piece: string): boolean => wordsIn(piece).every(isKnown);
  const hasOneEnd = forms.length === 1 && forms[0]?.shape === 'bound';
  // A label starts with a name, which may hold any words and numbers. Its last word would negate.
  const stated = context.isLimitCell ? before : /[([][^)\]]*$/.exec(before)?.[0];
  const isLeadKnown = (stated ? wordsIn(lead) : wordsIn(lead).slice(-1)).every(isKnown);

  const hasOtherEnd =
    stated === undefined ? hasOneEnd && endsInFigure(before, context) : /\d/.test(stated);
  if (hasOtherEnd || /\d/.test([...between, after].join(''))) return 'figures';

  const [said, then] = [before, after].map((piece) => piece.replace(ABSENT, ''));
  if (NEGATION.test(lead) || CALL_TO_ACT.test(said ?? '') || THEN_ACT.test(then ?? ''))
    return 'marks-bad';

  const rest = [before, ...between, after].join(' , ').replace(/\bwithin\b/i, '');
  if (CONDITION.test(rest) || COMPARISON.test(rest)) return 'words';
  if (wordsFollow(after, context) || !between.every(isPlain)) return 'words';
  const isRule = forms.every((form) => form.shape === 'bound' && form.isRule);
  if (isRule || !(hasOneEnd || context.isLimitCell)) return undefined;

  const earlier = context.isLimitCell ? before.split(CLAUSE_END).slice(0, -1) : [];
  const isReadable = (clause: string): boolean => isPlain(clause) || REMARK.test(clause);
  return isLeadKnown && [...earlier, ...after.split(CLAUSE_END).slice(1)].every(isReadable)
    ? undefined
    : 'words';
}
