import { valuesOf } from '../../checks/numbers.ts';
import { oneLine, plain } from '../../checks/plain.ts';
import { remembering } from '../remembering.ts';
import { distinct, folded, vocabulary, wordKey } from '../texts.ts';
import { hasQuantity, looksLikeUnit, unitInLabel, unitOf } from './units.ts';

/** What the text printed in an answer cell asks for. `part` is what it says besides. */
export type Prompt = { part?: string } & (
  | { kind: 'status' | 'text' | 'photo' }
  | { kind: 'reading'; unit?: string }
  | { kind: 'choice'; options: string[]; expected: string[] }
);

const wordOf = vocabulary({
  good: 'ok|okay|o.k|checked|check|done|good|pass|sat|i.O|✓|✔|√|☑|正常|合格|完好|良好|已检查|bien|bueno|buena|buen estado|correcto|correcta|conforme|cumple|hecho|revisado',
  bad: 'not ok|nok|ng|fail|fault|faulty|defect|bad|unsat|n.i.O|x|×|✗|✘|异常|不正常|不合格|故障|no ok|mal|malo|mala|mal estado|incorrecto|incorrecta|no conforme|no cumple|falla|fallo|avería',
  number: 'record|reading|value|记录|实测|抄表|lectura|valor|anotar|registrar',
  blank: '-|--|—|——|–|/|\\|n/a|na|none|不适用|no aplica|_',
  any: 'any|either|任意|不限|cualquiera',
});

/** A state printed alone is the expected one of its set. */
const STATES = [
  'Open/Closed,On/Off,Auto/Hand/Off,Auto/Manual,Yes/No,Y/N,Running/Stopped,Running/Standby/Stopped',
  'Normal/Not normal,Locked/Unlocked,Online/Offline,Remote/Local,Enabled/Disabled,Dry/Wet,Clean/Dirty,Low/Normal/High',
  '合闸/分闸,闭合/断开,开启/关闭,打开/关闭,开/关,常开/常闭,自动/手动,运行/停止,运行/备用/停止,投入/退出,远程/就地,是/否,有/无',
  'Auf/Zu,Offen/Geschlossen,Ein/Aus,Ja/Nein',
  'Abierto/Cerrado,Abierta/Cerrada,Encendido/Apagado,Encendida/Apagada,Automático/Manual,Sí/No,En marcha/Parado,En marcha/Parada',
  'Marcha/Paro,Remoto/Local,Conectado/Desconectado,Bajo/Normal/Alto,Seco/Mojado,Limpio/Sucio,Open/Close',
].flatMap((line) => line.split(',').map((states) => states.split('/')));

/** Reversed, so that a state in several sets keeps the first. */
const SET_BY_STATE = new Map(
  STATES.toReversed().flatMap((states) => states.map((state) => [wordKey(state), states])),
);

const BOXES = /[□☐○◯]|\[ ?\]|\( ?\)/g;

/** A dash or "n/a", typed to show that a cell was left empty on purpose. */
export function isBlankMark(text: string): boolean {
  return wordOf(text) === 'blank';
}

export function meansAnyAnswer(text: string): boolean {
  return wordOf(text) === 'any' || isBlankMark(text);
}

export function statesAround(state: string): string[] | undefined {
  return SET_BY_STATE.get(wordKey(state));
}

/** "Yes" and "No", or "☐ OK" and "☐ Faulty", in cells of their own: one answer, to be ringed. */
export function areOptions(texts: string[]): boolean {
  const keys = texts.map((text) => folded(text.replace(BOXES, '')));
  const isOneSet = STATES.some((states) =>
    keys.every((key) => states.some((state) => folded(state) === key)),
  );
  return isOneSet || keys.every((key) => wordOf(key) === 'good' || wordOf(key) === 'bad');
}

/** "Open/Closed", "Auto; Hand", "□是 □否". The first separator found is the only one. */
export function splitOptions(text: string): string[] {
  const typed = text.replace(BOXES, '\n').replace(/\bN\/A\b/gi, 'N\0A');
  const separator = [/\n/, /[|｜]/, /[;；]/, /[/／]/, /\\/, /[,，、]/, / or | o |或/i].find(
    (mark) => mark.test(typed),
  );
  const options = separator ? typed.split(separator) : [typed];
  const bare = options.map((option) =>
    oneLine(option.replaceAll('\0', '/')).replace(/^\/ ?| ?\/$/g, ''),
  );
  return distinct(bare.filter(Boolean));
}

/** Undefined when the text is no known way of asking for an answer. */
export const readPrompt = remembering((typed: string): Prompt | undefined => {
  if (typed === '' || typed.length > 80) return undefined;
  const text = plain(typed.replace(/_+|\.{3,}/g, ' '));
  const bare = text.replace(BOXES, '').trim();
  if (bare === '') return text === '' ? undefined : { kind: 'status' };
  if (wordOf(bare) === 'good') return { kind: 'status' };
  const unit = unitOf(bare);
  if (unit) return { kind: 'reading', unit };
  if (valuesOf(bare).length > 0 || wordOf(bare) === 'number') return { kind: 'reading' };
  if (/^[✓✔√☑] ?[x×✗✘☒]$/i.test(bare)) return { kind: 'status' };
  if (/^(?:dd|mm|yy|aa)[dmya]*(?:[/.-](?:dd|mm|yy|aa)[dmya]*){2}$/i.test(bare))
    return { kind: 'text' };
  if (looksLikeUnit(bare)) return { kind: 'reading', unit: bare };
  const states = statesAround(bare);
  if (states) {
    const expected = states.filter((state) => wordKey(state) === wordKey(bare));
    return { kind: 'choice', options: states, expected };
  }
  return readLongerPrompt(text);
});

function readLongerPrompt(text: string): Prompt | undefined {
  const part = text;
  const options = splitOptions(text);
  const isVerdict = (option: string): boolean =>
    wordOf(option) !== undefined || /^(ab?)?normal$/i.test(option);
  if (options.length > 1 && options.every(isVerdict)) return { kind: 'status' };
  if (options.length > 1 && options.every(statesAround))
    return { kind: 'choice', options, expected: [] };
  if (/ ok$|正常$/i.test(text)) return { kind: 'status', part };
  const words = text.split(/[ "]+|(?=%$)/).filter((word) => word.length > 1 || word === '%');
  const unit =
    unitInLabel(text) ??
    words
      .filter((word) => !/^(in|of|us|um|sec|meters)$/i.test(word))
      .map(unitOf)
      .find(Boolean);
  if (unit || (hasQuantity(text) && text.length <= 24)) return { kind: 'reading', unit, part };
  // "No leaks/noise" denies both, and "No leaks/Leaks" is a choice.
  const denied = /^(?:[无無不未](?=..)|no |sin )(.+)/i.exec(options[0] ?? '')?.[1];
  if (denied && !options.slice(1).some((each) => folded(each).includes(folded(denied))))
    return undefined;
  const isList = options.length > 1 && options.length <= 8 && !/[,、;]/.test(text);
  return isList && options.every((option) => option.length <= 16)
    ? { kind: 'choice', options, expected: [] }
    : undefined;
}

/** "OK", "psi" or "Closed", with no words of the site's own. */
export function isBarePrompt(text: string): boolean {
  const prompt = readPrompt(text);
  return prompt !== undefined && prompt.part === undefined && valuesOf(text).length === 0;
}
