import { Problem } from '../../../shared/api/problems.ts';
import { valueCell } from '../../../shared/checklists/value-text.ts';
import { rangeText } from '../../../shared/checks/range.ts';
import type { FindingFilter } from '../../../shared/findings/api.ts';
import type { Job } from '../../../shared/findings/events.ts';
import { type Finding, isOverdue } from '../../../shared/findings/finding.ts';
import { jobOf, notesOn } from '../../../shared/findings/job.ts';
import { correctionText } from '../../../shared/findings/reading-text.ts';
import { MAX_SHEET_FINDINGS } from '../../../shared/records/api.ts';
import { authorName, trustedTimeMs } from '../../../shared/sync/stamp.ts';
import type { Label, Words } from '../../../shared/words/words.ts';
import { wordsIn } from '../../core/words.ts';
import { inSnapshot } from '../../platform/database.ts';
import { csvHeader, csvRow } from '../../platform/spreadsheet.ts';
import { readRegister } from '../equipment/read-register.ts';
import { matching } from '../findings/matching.ts';
import { everyFinding } from '../repairs/list.ts';
import type { Pieces } from './download.ts';
import type { Scope } from './scope.ts';
import { siteClock } from './site-clock.ts';
import type { Cell, Sheet } from './workbook.ts';

/** Excel holds 32,767 characters in a cell. The latest notes are the ones kept. */
const MAX_NOTES_LENGTH = 30_000;

type Line = Finding & Pick<Job, 'machine' | 'reading' | 'critical'> & { url: string };
type Field = string | number | undefined | { atMs: number };

function statusOf(line: Line): Label {
  if (line.closed) return 'findings.tag.closed';
  if (isOverdue(line)) return 'findings.overdue';
  return line.attention ? `findings.attention.${line.attention}` : 'findings.open';
}

function isRate({ reading, corrected }: Line): boolean {
  return !corrected && !!reading?.abnormal.startsWith('rate_');
}

/** A value that is known to be wrong is never given as the reading. */
function readingCell(line: Line, t: Words): Field {
  const { reading, corrected } = line;
  if (isRate(line)) return reading?.use?.perDay;
  return reading && valueCell(corrected ? corrected.to : reading.value, t);
}

function correctionCell({ corrected }: Line, t: Words): Field {
  if (!corrected) return undefined;
  const label = correctionText(corrected, t, (value) => String(valueCell(value, t)));
  return corrected.note ? t('common.labelled', { label, text: corrected.note }) : label;
}

/** All but the note of the close that stands, which has its own column. */
function notesText(line: Line): string {
  const closeId = line.closed?.stamp.requestId;
  const actions = line.actions.filter(({ stamp }) => stamp.requestId !== closeId);
  const notes = notesOn({ ...line, actions });
  const text = notes.map(({ by, note }) => `${by}: ${note}`).join('\n');
  return text.slice(-MAX_NOTES_LENGTH).toWellFormed();
}

const COLUMNS: [heading: Label, width: number, field: (line: Line, t: Words) => Field][] = [
  ['findings.finding', 36, ({ title }) => title],
  ['term.status', 12, (line, t) => t(statusOf(line))],
  [
    'findings.severity',
    12,
    ({ critical, severity }, t) => t(`severity.level.${critical ? 'critical' : severity}`),
  ],
  ['findings.column.code', 14, ({ machine }) => machine?.code],
  ['machine.title', 22, ({ machine }) => machine?.name],
  ['findings.column.place', 22, ({ place }) => place],
  ['term.reading', 12, readingCell],
  [
    'findings.column.unit',
    10,
    (line, t) =>
      isRate(line) ? t('meter.aDay', { amount: line.reading?.unit ?? '' }) : line.reading?.unit,
  ],
  [
    'column.limits',
    14,
    (line) => rangeText(isRate(line) ? line.reading?.perDay : line.reading?.normal),
  ],
  ['findings.corrected', 36, correctionCell],
  ['findings.column.timesSeen', 10, ({ timesSeen }) => timesSeen],
  ['findings.openedColumn', 18, ({ opened }) => ({ atMs: trustedTimeMs(opened) })],
  ['findings.column.openedBy', 18, ({ opened }) => authorName(opened)],
  ['findings.assignee', 18, ({ assignee }) => assignee],
  ['findings.dueDate', 14, ({ due }) => due],
  ['findings.workOrder', 16, ({ workOrder }) => workOrder?.number],
  ['findings.workOrderLink', 30, ({ workOrder }) => workOrder?.url],
  ['findings.column.notes', 50, notesText],
  ['findings.column.closedAt', 18, ({ closed }) => closed && { atMs: trustedTimeMs(closed.stamp) }],
  ['findings.column.closedBy', 18, ({ closed }) => closed && authorName(closed.stamp)],
  ['findings.closeNote', 40, ({ closed }) => closed?.note],
  ['findings.column.link', 60, ({ url }) => url],
];

async function* rowsOf(
  { db, site, lang }: Scope,
  filter: FindingFilter,
  origin: string,
): AsyncGenerator<Field[]> {
  const t = wordsIn(lang);
  const [register, where] = await inSnapshot(
    db,
    async (tx) => [await readRegister(tx, site.id), await matching(tx, site.id, filter)] as const,
  );
  for await (const finding of everyFinding(db, where)) {
    const { machine, reading, critical } = jobOf(finding, register);
    const url = `${origin}/console/sites/${site.id}/findings/${finding.id}`;
    const line = { ...finding, machine, reading, critical, url };
    yield COLUMNS.map(([, , field]) => field(line, t));
  }
}

export async function* findingsCsv(scope: Scope, filter: FindingFilter, origin: string): Pieces {
  const t = wordsIn(scope.lang);
  const clock = siteClock(scope.site.timeZone);
  yield csvHeader(COLUMNS.map(([heading]) => t(heading)));
  for await (const row of rowsOf(scope, filter, origin))
    yield csvRow(row.map((field) => (typeof field === 'object' ? clock.text(field.atMs) : field)));
}

export async function findingsSheet(
  scope: Scope,
  filter: FindingFilter,
  origin: string,
): Promise<Sheet> {
  const t = wordsIn(scope.lang);
  const clock = siteClock(scope.site.timeZone);
  const rows: Cell[][] = [COLUMNS.map(([heading]) => ({ value: t(heading), look: 'head' }))];
  for await (const row of rowsOf(scope, filter, origin)) {
    if (rows.length > MAX_SHEET_FINDINGS)
      throw new Problem(
        'too_large',
        `A workbook holds ${MAX_SHEET_FINDINGS} findings. Narrow the filter, or take them as CSV.`,
      );
    rows.push(
      row.map((field) => (typeof field === 'object' ? clock.date(field.atMs) : (field ?? null))),
    );
  }
  const widths = COLUMNS.map(([, width]) => width);
  return { name: t('term.findings'), rows, widths, frozen: [1, 1] };
}
