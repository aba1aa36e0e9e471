import { rulesOf } from '../../checks/kinds.ts';
import { measureFault } from '../../checks/measure.ts';
import { oneLine } from '../../checks/plain.ts';
import type { Range } from '../../checks/range.ts';
import { limitsOf } from '../cells/item-limits.ts';
import { chooseReading } from '../cells/limit-ranges.ts';
import { type ReadCheck, readCheck } from '../cells/read-check.ts';
import { unitInLabel, unitOf } from '../cells/units.ts';
import type { Doubt, QuestionCode, Way } from '../draft/draft.ts';
import { clip } from '../texts.ts';
import { answersPassing, type Named, parseTest, rangeOf, type Test } from './expressions.ts';
import type { Entry, Form } from './tables.ts';

const SELECT = /^select[ _]?(one|1|multiple|all that apply)(?: from)? (\S+)( or[ _].*other)?$/i;
/** A list that cannot be a choice is shown as instructions, if it is no longer than this. */
const MAX_LISTED_LENGTH = 500;
const MAX_OPTION_LENGTH = 100;

/** What a question's type and constraint make of it. */
export interface Answer extends ReadCheck {
  /** What a condition can name. */
  answers?: Named;
  /** The rows of the choices sheet that it shows. */
  choices?: Entry[];
}

export const REMOVE: Way = { name: 'remove' };

export function listed(code: QuestionCode, text: string, ...ways: Way[]): Doubt {
  return { code, text, ways };
}

export function readAnswer(form: Form, entry: Entry, label: string): Answer {
  const type = oneLine(entry.cell('type'));
  const constraint = entry.cell('constraint');
  const test = parseTest(constraint);
  const own = test && ['.', entry.cell('name')].includes(test.subject) ? test : undefined;
  if (/^(integer|int|decimal|range|calculate)$/i.test(type))
    return readNumber(form, entry, label, own);

  const answer = readOther(form, label, type);
  const expected = own && answer.answers && answersPassing(own, answer.answers);
  if (expected && answer.check.kind === 'choice') {
    const doubts = answer.doubts.filter(({ code }) => code !== 'no-expected');
    return { ...answer, check: { ...answer.check, expected }, doubts };
  }
  if (constraint) answer.doubts.push(listed('form-constraint', constraint));
  return answer;
}

function readNumber(form: Form, entry: Entry, label: string, test: Test | undefined): Answer {
  const constraint = entry.cell('constraint');
  const range = test && rangeOf(test.tree);
  const unread = listed('form-constraint', constraint, { name: 'own-limits', normal: {} });
  const [hint] = form.texts(entry, 'hint');
  const named = unitInLabel(label) ?? unitOf(hint.replace(/^in |[,;].*/gi, ''));
  const { limit: hinted } = limitsOf({ label: '', standard: hint, pointMayGroup: true }, named);
  const unit = named ?? hinted?.unit;
  const isAroundHint = hinted?.normal && !measureFault({ normal: hinted.normal, possible: range });
  const isPossible = range && (isAroundHint || isSanityBound(range, unit));
  const stated = range && !isPossible ? chooseReading([range], constraint) : hinted;
  const { normal, doubt } = stated ?? {};
  const scale = isPossible ? range : scaleOf(entry.cell('parameters'));
  const possible = measureFault({ normal, possible: scale }) ? undefined : scale;
  return {
    check: { label, kind: 'reading', unit, normal, possible },
    doubts: [...(constraint && !range ? [unread] : []), ...(doubt ? [doubt] : [])],
  };
}

/** It only keeps out what cannot be: a negative amount, 120%, or more digits than there is room for. */
function isSanityBound({ min, max }: Range, unit = '%'): boolean {
  const isAnyAmount = max === undefined || /^9{3,}$/.test(String(max));
  return min === 0 && (isAnyAmount || (max === 100 && unit.startsWith('%')));
}

/** A slider's ends, "start=0 end=10", say what can be answered, and not what is normal. */
function scaleOf(parameters: string): Range | undefined {
  const ends = ['start', 'end'].map((end) =>
    Number(new RegExp(`\\b${end} ?= ?(-?[\\d.]{1,15})`).exec(parameters)?.[1]),
  );
  return ends.some(Number.isNaN) ? undefined : { min: Math.min(...ends), max: Math.max(...ends) };
}

function readOther(form: Form, label: string, type: string): Answer {
  if (/^(text|string)$/i.test(type)) return { check: { label, kind: 'text' }, doubts: [] };
  if (/^(image|photo)$/i.test(type)) return { check: { label, kind: 'photo' }, doubts: [] };
  if (/^(acknowledge|trigger)$/i.test(type))
    return { check: { label, kind: 'status' }, doubts: [], answers: [['OK', 'ok']] };

  const [, count = '', list = '', orOther] = SELECT.exec(type) ?? [];
  const choices = form.choices.get(list) ?? [];
  const all = choices.map(({ name, texts }) => ({
    name,
    text: clip(texts[0], MAX_OPTION_LENGTH),
    second: texts[1],
  }));
  if (orOther && all.length > 0 && !all.some(({ name }) => name === 'other'))
    all.push({ name: 'other', text: 'Other', second: '' });
  const options = all.map(({ text }) => text);
  const answers: Named = all.map(({ name, text }) => [name, text]);
  const isOne = /^(one|1)$/i.test(count) && new Set(options).size === all.length;
  const read = isOne ? readCheck({ label, kind: 'choice', options }) : undefined;
  const rows = choices.map((choice) => choice.entry);
  if (read?.check.kind !== 'choice') {
    const text = options.join(' / ');
    const instructions = text.length <= MAX_LISTED_LENGTH ? text : '';
    const doubts = [listed('form-type', type, REMOVE)];
    return {
      check: { label, kind: 'text', instructions },
      doubts,
      choices: instructions ? rows : [],
    };
  }

  const { check, doubts } = read;
  const cut = choices.find(({ texts }) => texts[0].length > MAX_OPTION_LENGTH);
  if (cut) doubts.push(listed('text-cut', cut.texts[0]));
  if (orOther) doubts.push(listed('form-setting', 'or_other: Specify other'));
  const secondOptions = all.map(({ second }) => second);
  if (secondOptions.some(Boolean)) {
    const { fields, fault } = rulesOf(check);
    const both = { ...check, secondOptions };
    if (fields.safeParse(both).success && !fault?.(both)) check.secondOptions = secondOptions;
    else doubts.push(listed('second-options', secondOptions.join(' / ')));
  }
  return { check, doubts, answers, choices: rows };
}
