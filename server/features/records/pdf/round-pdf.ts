import { meterFieldsOf, verdictOf } from '../../../../shared/answers/answer.ts';
import { valueCredits } from '../../../../shared/answers/credits.ts';
import { limitsOfLine } from '../../../../shared/calculations/line-text.ts';
import { lackText } from '../../../../shared/checklists/formulas/lack.ts';
import { isCalculated } from '../../../../shared/checklists/formulas/links.ts';
import { criticalTextAt, equationAt } from '../../../../shared/checklists/formulas/text.ts';
import { recordedName } from '../../../../shared/checklists/told-apart.ts';
import { valueText } from '../../../../shared/checklists/value-text.ts';
import type { Abnormality } from '../../../../shared/checks/rules.ts';
import { perDayLimitsText, replacementText } from '../../../../shared/readings/use-text.ts';
import { photosOf } from '../../../../shared/records/marks.ts';
import type { RoundEntry } from '../../../../shared/rounds/kinds.ts';
import {
  assessRecord,
  inConflict,
  isUnanswered,
  type Line,
  linesOf,
} from '../../../../shared/rounds/lines.ts';
import { reviewState } from '../../../../shared/rounds/oversight.ts';
import { roundTimeMs } from '../../../../shared/rounds/round.ts';
import { skipReason } from '../../../../shared/rounds/skips.ts';
import { tagForRecord } from '../../../../shared/tags/tag.ts';
import { wordsIn } from '../../../core/words.ts';
import { siteClock } from '../site-clock.ts';
import { writeAnswerHistory } from './answer-history.ts';
import { INK, Pages, SMALL_SIZE } from './pages.ts';
import { type Pen, stampLine, stampText } from './pen.ts';
import type { RoundFile } from './round-file.ts';

/** Longer text goes under its row, where it can run on to another page. */
const MAX_CELL_LENGTH = 100;

/** Any other abnormal answer has no direction, and gets a dot. */
const ARROWS: Partial<Record<Abnormality, string>> = {
  high: '▲',
  rate_high: '▲',
  low: '▼',
  rate_low: '▼',
  backwards: '▼',
};

const ENTRY_LABELS = {
  sign: 'entry.sign',
  finish: 'entry.finish',
  paperCorrected: 'entry.paperCorrected',
  scan: 'entry.scan',
  comment: 'term.comment',
  skip: 'round.state.skipped',
  unskip: 'pdf.unskip',
  vouch: 'pdf.vouch',
  review: 'pdf.review.signed_off',
} as const;

function writeSummary(pen: Pen, lines: Line[]): void {
  const { pages, t, site, record } = pen;
  const { round, oversight } = record;
  const time = pen.time(roundTimeMs(round));
  const versions = t.list(round.checklistVersions);
  const { state, answered, checkCount, abnormal } = assessRecord(record).assessment;
  const stateText = t(`round.state.${state}`);
  const names = t.list(oversight.unvouched.map(({ name }) => name));
  const counts = t('pdf.counts', {
    answered,
    total: checkCount,
    abnormal,
    conflicts: lines.filter(inConflict).length,
  });
  const facts = [
    site.sample && t('pdf.sample'),
    !round.unwalked && stampLine(pen, t('pdf.started'), round.started),
    round.finished ? stampLine(pen, stateText, round.finished) : stateText,
    `${counts} · ${t(`pdf.review.${reviewState(oversight)}`)}`,
    names && t('pdf.unvouched', { names }),
  ];
  pages.paragraph({ text: record.checklists[0]?.title ?? '', size: 18 });
  const lead = t('pdf.lead', { site: site.name, time, zone: site.timeZone, versions });
  pages.paragraph({ text: lead, ink: INK.muted });
  pages.rule();
  for (const text of facts) if (text) pages.paragraph({ text });
}

function blankText({ t }: Pen, { excuse, worked }: Line): string {
  if (worked?.lack) return lackText(worked.lack, t);
  if (!excuse) return t('answer.unanswered');
  if (typeof excuse === 'string') return t(`gap.${excuse}`);
  return t('common.labelled', { label: t('gap.outOfService'), text: excuse.reason });
}

function linesText(lines: (string | false | undefined)[]): string {
  return lines.filter(Boolean).join('\n');
}

function writeLine(pen: Pen, line: Line): void {
  const { pages, t } = pen;
  const { check, answer } = line;
  const current = answer?.standing.at(-1);
  const [credit] = valueCredits(answer?.standing ?? []);
  const { abnormal, critical } = verdictOf(answer?.standing ?? []);
  const value = current?.value
    ? valueText(current.value, check, t, current.decimals)
    : blankText(pen, line);
  const limits = limitsOfLine(line, t);
  const criticalLimits = criticalTextAt(line.worked ?? line, t);
  const fits = (text: string): boolean => text.length <= MAX_CELL_LENGTH && !text.includes('\n');
  const shown = fits(value) ? value : '↓';

  pages.row(
    [
      { text: recordedName(line).replace(/\s+/g, ' ') },
      {
        text: linesText([fits(limits) ? limits : '↓', criticalLimits, perDayLimitsText(check, t)]),
        size: SMALL_SIZE,
        ink: INK.muted,
      },
      {
        text: linesText([
          abnormal ? `${critical ? '◆' : (ARROWS[abnormal] ?? '●')} ${shown}` : shown,
          abnormal && abnormal !== 'failed' && t(`abnormal.${abnormal}`),
          critical && t('severity.level.critical'),
        ]),
        ink: abnormal || isUnanswered(line) ? INK.alarm : INK.plain,
      },
      { text: credit ? stampText(pen, credit) : '', size: SMALL_SIZE, ink: INK.muted },
    ],
    current && photosOf(current).length > 0,
  );
  if (!fits(limits))
    pages.aside({ text: t('common.labelled', { label: t('column.limits'), text: limits }) });
  if (!fits(value)) pages.aside({ text: value, ink: INK.plain });
  const { replaced } = meterFieldsOf(answer?.standing ?? []);
  if (replaced) pages.aside({ text: replacementText(replaced, t), ink: INK.plain });
  if (isCalculated(check)) pages.aside({ text: equationAt(line.worked ?? line) });
  else if (answer) writeAnswerHistory(pen, answer, check, credit?.requestId);
}

function writeEntry(pen: Pen, { kind, body, stamp }: RoundEntry): void {
  const { pages, t, operatorNames } = pen;
  const name = kind === 'vouch' ? (operatorNames.get(body.operatorId) ?? body.operatorId) : '';
  const signing = kind === 'sign' && (body.corrects ? 'paperCorrected' : body.finishes && 'finish');
  const label = t(ENTRY_LABELS[signing || kind], { name });
  const caption = { text: stampLine(pen, label, stamp) };
  if (kind === 'sign' && body.signature) pages.signature(caption, body.signature);
  else pages.paragraph(caption);

  if (kind === 'comment') pages.aside({ text: body.text, ink: INK.plain });
  if (kind === 'scan' && body.tag) pages.aside({ text: tagForRecord(body.tag, t) });
  if (kind === 'skip') pages.aside({ text: skipReason(body, t), ink: INK.plain });
  if ('note' in body && body.note) pages.aside({ text: body.note, ink: INK.plain });
}

export function writeRoundPdf(file: RoundFile): Promise<Uint8Array> {
  const { site, lang, nowMs, record, head } = file;
  const [t, time] = [wordsIn(lang), siteClock(site.timeZone).text];
  const columns = [t('term.check'), t('column.limits'), t('term.answer'), t('report.whoAndWhen')];
  const pages = new Pages(record.checklists[0]?.title ?? '', lang, nowMs, columns);
  const pen = { ...file, pages, t, time };
  const sections = linesOf(record);
  const entriesOf = (sectionId?: string): RoundEntry[] =>
    record.entries.filter(
      ({ body }) => ('sectionId' in body ? body.sectionId : undefined) === sectionId,
    );

  writeSummary(pen, sections.flat());
  for (const lines of sections) {
    const section = lines[0]?.section;
    pages.heading(section?.title ?? '');
    for (const entry of entriesOf(section?.id)) writeEntry(pen, entry);
    for (const line of lines) writeLine(pen, line);
  }
  if (entriesOf().length > 0) pages.heading(t('pdf.signatures'));
  for (const entry of entriesOf()) writeEntry(pen, entry);

  pages.heading(t('pdf.log'));
  pages.paragraph({ text: `${t('pdf.logHash', { seq: head.seq })}\n${head.hash}` });
  if (pages.coded) pages.paragraph({ text: t('pdf.coded'), ink: INK.muted });
  return pages.finish((page, count) =>
    t('pdf.footer', { id: record.round.id, time: time(nowMs), page, pages: count }),
  );
}
