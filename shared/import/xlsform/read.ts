import { type Condition, MAX_CHECKS, MAX_LENGTHS } from '../../checklists/checklist.ts';
import { formulaFaultsIn } from '../../checklists/formulas/faults.ts';
import { formulaOf } from '../../checklists/formulas/links.ts';
import { parseFormula } from '../../checklists/formulas/parse.ts';
import { type Formula, inputsOf } from '../../checks/formula.ts';
import { oneLine } from '../../checks/plain.ts';
import { withoutPasswords } from '../cells/passwords.ts';
import type { DraftBuilder } from '../draft/builder.ts';
import type { DraftCheck } from '../draft/draft.ts';
import type { Sheet } from '../sheet.ts';
import { filled, joinNames } from '../texts.ts';
import { listed, REMOVE, readAnswer } from './answers.ts';
import { answersPassing, formulaText, holdsFor, type Named, parseTest } from './expressions.ts';
import { type Entry, type Form, formIn, type Pair } from './tables.ts';

const METADATA =
  /^(start|end|today|deviceid|imei|subscriberid|simserial|phonenumber|username|email|audit|hidden|start-geopoint|background-\w+|(xml|csv)-external)$/;
/** What an operator could not type instead. */
const NOT_TYPED = /^(geopoint|gps|location|geotrace|geoshape|audio|video|file|osm.*)?$/;
/** The columns that change a question in a way that a check cannot follow. */
const SETTINGS = [
  'default',
  'read_only',
  'choice_filter',
  'calculation',
  'image',
  'audio',
  'video',
];

/** A condition, and all that must hold for it to: its own check has to be asked. */
interface Rule {
  condition?: Condition;
  implies: Condition[];
}

interface Group {
  entry?: Entry;
  title: Pair;
  rule: Rule;
  /** Groups that have neither a label nor a condition share the section of the group around them. */
  section: Entry | undefined;
  /** The number of checks before it. */
  start: number;
  doubts: ReturnType<typeof listed>[];
}

/** Drafts an XLSForm, and asks about each row that loses something. */
export function readXlsForm(sheets: Sheet[], builder: DraftBuilder, defaultTitle: string): void {
  const form = formIn(sheets);
  const { headers, settings, secondLanguage, otherLanguages } = form;
  const title = settings && oneLine(form.texts(settings, 'form_title')[0]);
  builder.heading = { title: title || undefined, secondLanguage };
  for (const row of headers) builder.mark(row, 'header');
  if (settings) builder.mark(settings.row, 'title');
  if (headers[0] && otherLanguages.length > 0)
    builder.ask(listed('form-language', otherLanguages.join(', ')), headers[0].source);
  new SurveyReader(form, builder, title || defaultTitle).read();
  keepWhatOthersNeed(builder);
}

class SurveyReader {
  readonly #form: Form;
  readonly #builder: DraftBuilder;
  readonly #outer: Group[] = [];
  readonly #checks: DraftCheck[] = [];
  readonly #named = new Map<string, { id: string; answers?: Named } & Rule>();
  #group: Group;
  /** The group that the latest check is in. */
  #latest: Group | undefined;
  #notes: Entry[] = [];

  constructor(form: Form, builder: DraftBuilder, title: string) {
    this.#form = form;
    this.#builder = builder;
    const rule = { implies: [] };
    this.#group = { title: [title, ''], rule, section: undefined, start: 0, doubts: [] };
  }

  read(): void {
    for (const entry of this.#form.survey) {
      if (this.#builder.checkCount > MAX_CHECKS) return;
      const { row, cell } = entry;
      const type = oneLine(cell('type')).toLowerCase();
      if (isYes(cell('disabled')) || METADATA.test(type)) this.#builder.mark(row, 'unused');
      else if (/^begin[ _]/.test(type)) this.#begin(entry, type);
      else if (/^end[ _]/.test(type)) this.#end(entry);
      else if (/\bsignature\b/.test(cell('appearance'))) this.#builder.mark(row, 'signature');
      else if (NOT_TYPED.test(type) || /\bhidden\b/.test(cell('appearance'))) this.#leaveOut(entry);
      else if (type === 'note') this.#note(entry);
      else this.#question(entry, type);
    }
    while (this.#outer.length > 0) this.#end();
    this.#closeNotes(this.#checks.at(-1));
  }

  #begin(entry: Entry, type: string): void {
    const outer = this.#group;
    const label = this.#form.texts(entry, 'label');
    const read = this.#ruleOf(entry);
    // A section has one condition, so an inner group's has to imply the outer one's.
    const rule = outer.rule.implies.every((each) => read?.implies.includes(each)) && read;
    const doubts = /^begin[ _]group$/.test(type) ? [] : [listed('form-repeat', type, REMOVE)];
    if (!rule && entry.cell('relevant'))
      doubts.push(listed('form-condition', entry.cell('relevant'), REMOVE));
    const [first, second] = outer.title === (this.#outer[0] ?? outer).title ? [] : outer.title;
    const title: Pair = [
      joinNames([first, label[0]]),
      label[1] && joinNames([second || first, label[1]]),
    ];
    this.#outer.push(outer);
    this.#group = {
      entry,
      title: label[0] ? title : outer.title,
      rule: rule || outer.rule,
      section: label[0] || rule ? entry : outer.section,
      start: this.#checks.length,
      doubts,
    };
    if (entry.cell('hint')) this.#notes.push(entry);
    this.#builder.mark(entry.row, 'section');
  }

  #end(end?: Entry): void {
    const { entry, start, doubts, rule } = this.#group;
    const checks = this.#checks.slice(start);
    if (end) this.#builder.mark(end.row, checks.length > 0 ? 'section' : 'unused');
    if (checks.length > 0 || rule.condition) this.#closeNotes(checks.at(-1));
    if (!entry) return;
    const subject = { name: this.#labelOf(entry), checkIds: checks.map(({ id }) => id) };
    if (checks.length === 0) this.#builder.mark(entry.row, 'unused');
    else for (const doubt of doubts) this.#builder.ask(doubt, entry.row.source, subject);
    this.#group = this.#outer.pop() ?? this.#group;
  }

  /** One that shows only sometimes, or shows an answer, would mislead as a fixed text. */
  #note(entry: Entry): void {
    if (entry.cell('relevant') || entry.cell('calculation') || quotedIn(entry))
      this.#leaveOut(entry);
    else {
      this.#notes.push(entry);
      this.#builder.mark(
        entry.row,
        entry.cell('label') || entry.cell('hint') ? 'instruction' : 'unused',
      );
    }
  }

  /** Notes that no question follows in their group go to the one before them, if they fit. */
  #closeNotes(check: DraftCheck | undefined): void {
    for (const note of this.#notes.splice(0)) {
      const both = this.#instructions([note], [check?.instructions, check?.secondInstructions]);
      const fits = filled(Object.values(both)).every(
        (text) => text.length <= MAX_LENGTHS.instructions && text === withoutPasswords(text),
      );
      if (check && fits) Object.assign(check, both);
      else this.#leaveOut(note);
    }
  }

  #question(entry: Entry, type: string): void {
    const { row, cell } = entry;
    const group = this.#group;
    const isFirst = !this.#latest || this.#latest.section !== group.section;
    const {
      check,
      doubts,
      answers,
      choices = [],
    } = readAnswer(this.#form, entry, this.#labelOf(entry));
    const formula = check.kind === 'reading' && !isFirst ? this.#formulaOf(entry) : undefined;
    if (!check.label || (type === 'calculate' && !(formula && cell('label')))) {
      this.#leaveOut(entry);
      return;
    }
    if (isFirst) {
      const [title, second] = group.title;
      const section = {
        title,
        secondTitle: second || undefined,
        appliesWhen: group.rule.condition,
      };
      const notes = this.#instructions(this.#notes.splice(0));
      this.#builder.startSection({ ...section, ...notes }, group.section?.row.source, true);
    }

    const rule = this.#ruleOf(entry);
    if (!rule && cell('relevant')) doubts.push(listed('form-condition', cell('relevant'), REMOVE));
    const lost = SETTINGS.filter((name) => cell(name))
      .filter((name) => name !== 'read_only' || (isYes(cell(name)) && !formula))
      .filter((name) => name !== 'calculation' || !formula)
      .map((name) => `${name}: ${cell(name)}`);
    const text = filled([...lost, quotedIn(entry)]).join('; ');
    if (text) doubts.push(listed('form-setting', text, REMOVE));
    const whole = {
      ...(formula ? { ...check, kind: 'calculated' as const, formula } : check),
      ...this.#instructions([...this.#notes.splice(0), entry], [], check.instructions),
      secondLabel: oneLine(this.#form.texts(entry, 'label')[1]) || undefined,
      appliesWhen: rule?.condition,
    };
    const implies = [...group.rule.implies, ...(rule?.implies ?? [])];
    for (const added of this.#builder.addChecks(row, [{ check: whole, doubts }], true)) {
      this.#checks.push(added);
      this.#named.set(cell('name'), { id: added.id, answers, implies: [...new Set(implies)] });
    }
    for (const choice of choices) this.#builder.mark(choice.row, 'options');
    this.#latest = group;
  }

  /** A row's `relevant`, if it is about the answer to one earlier choice. */
  #ruleOf({ cell }: Entry): Rule | undefined {
    const test = parseTest(cell('relevant'));
    const on = test && this.#named.get(test.subject);
    const isOneOf = on?.answers && test && answersPassing(test, on.answers);
    if (!test || !on || !isOneOf) return undefined;
    // In a form, `!= 'no'` holds where that choice is skipped. Here, this row would be skipped too.
    const mayBeSkipped = on.implies.some((each) => !this.#group.rule.implies.includes(each));
    if (mayBeSkipped && holdsFor('', test.tree)) return undefined;
    const condition = { answer: { checkId: on.id, isOneOf } };
    return { condition, implies: [...on.implies, condition] };
  }

  /** A row's `calculation`, if it is arithmetic on earlier readings of its section. */
  #formulaOf({ cell }: Entry): Formula | undefined {
    const section = this.#builder.sections.at(-1);
    const text = formulaText(cell('calculation'), (name) => this.#named.get(name)?.id ?? '?');
    const formula = section && text && parseFormula(text, { checks: section.checks, ownId: '' });
    if (!section || !Array.isArray(formula)) return undefined;
    const checks = [...section.checks, { id: '', label: '', kind: 'calculated' as const, formula }];
    return formulaFaultsIn({ ...section, checks }).size === 0 ? formula : undefined;
  }

  /** The notes' texts and the other rows' hints, between two texts that are there already. */
  #instructions(
    entries: Entry[],
    before: (string | undefined)[] = [],
    after?: string,
  ): Pick<DraftCheck, 'instructions' | 'secondInstructions'> {
    const pairs = entries.flatMap((entry) =>
      [...(/^note$/i.test(entry.cell('type')) ? ['label'] : []), 'hint', 'guidance_hint'].map(
        (name) => this.#form.texts(entry, name),
      ),
    );
    const all = [before, ...pairs, [after]];
    const lines = (texts: (string | undefined)[]): string | undefined =>
      filled(texts).join('\n') || undefined;
    const isTranslated = all.some(([, second]) => second);
    return {
      instructions: lines(all.map(([first]) => first)),
      secondInstructions: isTranslated
        ? lines(all.map(([first, second]) => second || first))
        : undefined,
    };
  }

  #labelOf(entry: Entry): string {
    return oneLine(this.#form.texts(entry, 'label')[0] || entry.cell('name'));
  }

  #leaveOut(entry: Entry): void {
    const { row, cell } = entry;
    const why = filled([cell('type'), cell('relevant'), cell('calculation')]).join('; ');
    const subject = { name: this.#labelOf(entry), checkIds: [] };
    this.#builder.ask(
      listed('form-left-out', why || filled(row.cells).join(' | ')),
      row.source,
      subject,
    );
    this.#builder.mark(row, 'question');
  }
}

function isYes(cell: string): boolean {
  return /^(yes|true|true\(\))$/i.test(cell);
}

/** The first other answer that a row's texts show. */
function quotedIn({ cell }: Entry): string | undefined {
  return /\$\{[^{}]*\}/.exec(`${cell('label')} ${cell('hint')}`)?.[0];
}

/** Leaving out a check that a condition or a formula names would make the checklist unpublishable. */
function keepWhatOthersNeed({ sections, questions }: DraftBuilder): void {
  const needs = sections.flatMap(({ appliesWhen, checks }) =>
    checks.flatMap((check) => {
      const named = [appliesWhen, check.appliesWhen].map((each) => each?.answer?.checkId);
      const ids = [...filled(named), ...inputsOf(formulaOf(check) ?? [])];
      return ids.map((id) => ({ by: check.id, id }));
    }),
  );
  for (const question of questions) {
    const going = new Set(question.checkIds);
    if (needs.some(({ by, id }) => going.has(id) && !going.has(by)))
      question.ways = question.ways.filter(({ name }) => name !== 'remove');
  }
}
