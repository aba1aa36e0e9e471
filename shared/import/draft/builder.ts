import type { Advice, Section } from '../../checklists/checklist.ts';
import { MAX_LENGTHS } from '../../checklists/checklist.ts';
import { TEXT_PAIRS, type Texts } from '../../checklists/localise.ts';
import { oneLine } from '../../checks/plain.ts';
import { MAX_UNIT_LENGTH } from '../../checks/rules.ts';
import type { TypedFormula } from '../cells/formula-cells.ts';
import { isHeading, printsPrompt } from '../cells/margins.ts';
import { withoutPasswords } from '../cells/passwords.ts';
import type { ReadCheck } from '../cells/read-check.ts';
import { readOccasion } from '../cells/times.ts';
import type { Machine } from '../equipment/row.ts';
import type { Row, Source } from '../sheet.ts';
import { clip, filled } from '../texts.ts';
import type { Doubt, Draft, DraftCheck, DraftSection, Question, RowRole, Way } from './draft.ts';
import { nameQuestions } from './question-ids.ts';

/** Each text field, beside the first-language field whose length it shares. */
const TEXT_FIELDS = TEXT_PAIRS.flatMap((pair) => pair.map((field) => [pair[0], field] as const));
const MAX_QUOTE_LENGTH = 160;

export type NewSection = Omit<Section, 'id' | 'checks'> & { id?: string };
type Subject = Pick<Question, 'checkIds' | 'sectionId'> & { name: string };

/** Collects what the layout readers find, and keeps it within the model's bounds. */
export class DraftBuilder {
  readonly sections: DraftSection[] = [];
  readonly roundTimes = new Set<string>();
  heading: Partial<Pick<Draft, 'title' | 'secondTitle' | 'secondLanguage' | 'allowBulk'>> = {};
  /** From the checklist's own row. */
  advice: Advice = {};
  /** For each section or check whose row repeated an earlier row's id: that id, by its own. */
  readonly copiedIds = new Map<string, string>();
  /** By the `matchKey` of their codes. */
  readonly machines = new Map<string, Machine>();
  /** What `readFormulas` has still to read. */
  readonly formulas = new Map<DraftCheck, TypedFormula[]>();
  checkCount = 0;
  readonly #questions: Question[] = [];
  readonly #roles = new Map<string, RowRole>();
  readonly #newId: () => string;
  readonly #usedIds = new Set<string>();
  /** A section is made when its first check comes, so none is empty. */
  #nextSection: { section: NewSection; source?: Source; isExact?: boolean } | undefined;
  #notes: Row[] = [];

  constructor(newId: () => string) {
    this.#newId = newId;
  }

  /** Their ids depend on each other, and are final once the last has been asked. */
  get questions(): Question[] {
    nameQuestions(this.#questions, this.sections);
    return this.#questions;
  }

  /** A row that gave a check in one of its parts stays a check's row. */
  mark(row: Row, role: RowRole): void {
    if (this.roleOf(row) !== 'check') this.#roles.set(rowKey(row.source), role);
  }

  roleOf({ source }: Row): RowRole | undefined {
    return this.#roles.get(rowKey(source));
  }

  /** A row above the checks. The first title names the checklist, and a sentence is kept. */
  addTitle(row: Row): void {
    const cells = filled(row.cells);
    const text = oneLine(cells.join(' '));
    const hasField = /[:：]/.test(text);
    if (!hasField && printsPrompt(cells)) this.askUnread(row);
    else if (cells.length === 1 && /[.!。！]$/.test(text) && !isHeading(text)) this.addNote(row);
    else {
      if (cells.length === 1 && !hasField) this.heading.title ??= text;
      this.mark(row, 'title');
    }
  }

  /** Instructions for what follows: the section if it has only begun, or else the next row. */
  addNote(row: Row): void {
    this.#notes.push(row);
    this.mark(row, 'instruction');
  }

  setAdvice(advice: Advice, source: Source): void {
    this.advice = advice;
    this.#tidy(advice, source, subjectOf([]));
  }

  startSection(section: NewSection, source?: Source, isExact = false): void {
    this.#nextSection = { section, source, isExact };
  }

  /** Gives the current section a second title, unless it has one. */
  translateSection(secondTitle: string): void {
    const section = this.sections.at(-1);
    if (this.#nextSection) this.#nextSection.section.secondTitle ??= secondTitle;
    else if (section && !section.secondTitle) {
      section.secondTitle = secondTitle;
      this.#tidy(section, section.source, {
        name: section.title,
        checkIds: [],
        sectionId: section.id,
      });
    }
  }

  /** Notes that nothing followed are remarks about the form. */
  endSheet(): void {
    for (const row of this.#notes.splice(0)) this.mark(row, 'comment');
  }

  /** The checks of one row. An exact row is an exported one, whose words raise no questions. */
  addChecks(row: Row, read: ReadCheck[], isExact = false): DraftCheck[] {
    const notes = this.#notes.splice(0).map((note) => ({
      source: note.source,
      text: filled(note.cells).map(oneLine).join(' '),
    }));
    const next = this.#nextSection;
    // "Only on the night round" is asked of the next row alone, not of a whole section.
    const forSection = next ? notes.filter((note) => !readOccasion(note.text)) : [];
    const forChecks = notes.filter((note) => !forSection.includes(note));
    if (next)
      this.#openSection(
        next,
        row.source,
        forSection.map((note) => note.text),
      );

    const checks = read.map(({ check: found, doubts }) => {
      const check: DraftCheck = { ...found, id: this.#claimId(found.id), source: row.source };
      const noted = forChecks.map((note) => note.text);
      check.instructions = joinLines([...noted, found.instructions]);
      check.secondInstructions &&= joinLines([...noted, found.secondInstructions]);
      const subject = { name: check.label, checkIds: [check.id] };
      this.#tidy(check, row.source, subject);
      if ('unit' in check && check.unit && check.unit.length > MAX_UNIT_LENGTH) {
        this.ask({ code: 'text-cut', text: check.unit, ways: [] }, row.source, subject);
        check.unit = clip(check.unit, MAX_UNIT_LENGTH);
      }
      for (const doubt of doubts) this.ask(doubt, row.source, subject);
      return check;
    });
    const subject = subjectOf(checks);
    const own = filled([read[0]?.check.label, read[0]?.check.instructions]).join(' ');
    for (const { text, source } of isExact
      ? []
      : [...forChecks, { text: own, source: row.source }]) {
      this.#askOccasion(text, source, subject);
    }
    if (row.isHidden)
      this.ask({ code: 'hidden-row', text: '', ways: [{ name: 'remove' }] }, row.source, subject);
    this.sections.at(-1)?.checks.push(...checks);
    this.checkCount += checks.length;
    this.mark(row, 'check');
    return checks;
  }

  addFormulas(checks: DraftCheck[], typed: TypedFormula[]): void {
    for (const check of typed.length > 0 ? checks : []) this.formulas.set(check, typed);
  }

  ask(doubt: Doubt, source: Source, { name, ...concerns }: Subject = subjectOf([])): void {
    const quote = (text: string): string => clip(withoutPasswords(oneLine(text)), MAX_QUOTE_LENGTH);
    const hasSubject = concerns.checkIds.length > 0 || concerns.sectionId !== undefined;
    this.#questions.push({
      id: '',
      code: doubt.code,
      source,
      params: { subject: quote(name), text: quote(doubt.text) },
      ...concerns,
      ways: [...(hasSubject ? doubt.ways : []), { name: 'leave' }],
    });
  }

  /** For a row that gave nothing. */
  askUnread(row: Row): void {
    this.ask({ code: 'unread-cell', text: filled(row.cells).join(' | '), ways: [] }, row.source);
    this.mark(row, 'question');
  }

  #openSection(
    next: { section: NewSection; source?: Source; isExact?: boolean },
    firstRow: Source,
    notes: string[],
  ): void {
    const section: DraftSection = {
      ...next.section,
      id: this.#claimId(next.section.id),
      instructions: joinLines([next.section.instructions, ...notes]),
      source: next.source ?? firstRow,
      checks: [],
    };
    section.secondInstructions &&= joinLines([section.secondInstructions, ...notes]);
    const subject = { name: section.title, checkIds: [], sectionId: section.id };
    this.#tidy(section, section.source, subject);
    if (next.source && !next.isExact) this.#askOccasion(section.title, section.source, subject);
    this.sections.push(section);
    this.#nextSection = undefined;
  }

  #askOccasion(text: string, source: Source, subject: Subject): void {
    const occasion = readOccasion(text);
    if (!occasion) return;
    const ways: Way[] = occasion.condition
      ? [{ name: 'only-then', appliesWhen: occasion.condition }]
      : [];
    this.ask(
      { code: 'only-sometimes', text, ways: [...ways, { name: 'remove' }] },
      source,
      subject,
    );
  }

  #tidy(texts: Texts, source: Source, subject: Subject): void {
    for (const [first, field] of TEXT_FIELDS) {
      const typed = texts[field];
      if (typed === undefined) continue;
      const text = clip(typed, MAX_LENGTHS[first]);
      if (text !== typed) this.ask({ code: 'text-cut', text, ways: [] }, source, subject);
      texts[field] = withoutPasswords(text);
      if (texts[field] === text) continue;
      this.ask(
        { code: 'password', text, ways: [{ name: 'keep-password', field, text }] },
        source,
        subject,
      );
    }
  }

  /** Ids stay unique while reading. `withdrawRepeatedIds` then takes a repeated one from its first row too. */
  #claimId(wanted: string | undefined): string {
    const id = wanted && !this.#usedIds.has(wanted) ? wanted : this.#newId();
    if (wanted && id !== wanted) this.copiedIds.set(id, wanted);
    this.#usedIds.add(id);
    return id;
  }
}

export function subjectOf(checks: DraftCheck[]): Subject {
  return { name: checks[0]?.label ?? '', checkIds: checks.map((check) => check.id) };
}

function rowKey({ sheet, row }: Source): string {
  return `${row} ${sheet}`;
}

function joinLines(lines: (string | undefined)[]): string | undefined {
  return filled(lines).join('\n') || undefined;
}
