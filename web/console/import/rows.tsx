import { type ReactNode, useMemo, useState } from 'react';
import {
  type Check,
  type ChecklistContent,
  checkName,
  checksOf,
  type Section,
} from '../../../shared/checklists/checklist.ts';
import type { Draft, Question, QuestionCode, SourceRow } from '../../../shared/import/draft.ts';
import type { Source } from '../../../shared/import/sheet.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { useDescribe } from '../checklists/describe.ts';
import { Table } from '../shell/table.tsx';
import { QuestionBox, type Settling } from './questions.tsx';

const PAGE_ROWS = 700;

export type RowFilter = 'all' | 'questions' | QuestionCode;

/** A row of the sheet, with all that came of it. */
interface Line {
  row: SourceRow;
  items: (Section | Check)[];
  questions: Question[];
}

function keyOf({ sheet, row }: Source): string {
  return `${row} ${sheet}`;
}

function linesOf({ rows, sections, questions }: Draft): Line[] {
  const lines = new Map(
    rows.map((row): [string, Line] => [keyOf(row), { row, items: [], questions: [] }]),
  );
  for (const item of sections.flatMap((section) => [section, ...section.checks])) {
    lines.get(keyOf(item.source))?.items.push(item);
  }
  for (const question of questions) lines.get(keyOf(question.source))?.questions.push(question);
  return [...lines.values()];
}

interface RowsProps extends Settling {
  draft: Draft;
  /** The draft as it is settled so far. */
  content: ChecklistContent;
  filter: RowFilter;
}

export function Rows({ draft, content, filter, ...settling }: RowsProps): ReactNode {
  const t = useWords();
  const describe = useDescribe();
  const [limit, setLimit] = useState(PAGE_ROWS);
  const lines = useMemo(() => linesOf(draft), [draft]);
  const shown = lines.filter(
    ({ questions }) =>
      filter === 'all' || questions.some(({ code }) => filter === 'questions' || code === filter),
  );
  const hasSheets = lines[0]?.row.sheet !== lines.at(-1)?.row.sheet;
  const settled = new Map(
    [...content.sections, ...checksOf(content)].map((item) => [item.id, item]),
  );

  function result(drafted: Section | Check): ReactNode {
    const item = settled.get(drafted.id) ?? drafted;
    const isCheck = 'kind' in item;
    const name = isCheck ? checkName(item) : <strong>{item.title}</strong>;
    const details = isCheck
      ? describe.check(item, content)
      : `${t('term.section')} ${describe.condition(item.appliesWhen)}`;
    const second = isCheck ? item.secondLabel : item.secondTitle;
    const isKept = settled.has(item.id);
    return (
      <div key={item.id}>
        {isKept ? name : <del>{name}</del>}{' '}
        <span className="muted small">{isKept ? details : t('import.leftOut')}</span>
        {isKept && second && <div lang={content.secondLanguage}>{second}</div>}
        {isKept && item.instructions && (
          <div className="muted small typed">{item.instructions}</div>
        )}
      </div>
    );
  }

  return (
    <>
      <Table columns={['import.row', 'import.source', 'import.result']} className="import-rows">
        {shown.slice(0, limit).map(({ row, items, questions }) => (
          <tr key={keyOf(row)}>
            <th scope="row" className="muted small">
              {hasSheets && <div>{row.sheet}</div>}
              {row.row}
            </th>
            <td>
              <div className="import-cells">
                {row.cells.map((cell, column) => cell && <span key={column}>{cell}</span>)}
              </div>
            </td>
            <td>
              {items.map(result)}
              {items.length === 0 && (
                <span className="muted small">{t(`import.role.${row.role}`)}</span>
              )}
              {questions.map((question) => (
                <QuestionBox key={question.id} question={question} {...settling} />
              ))}
            </td>
          </tr>
        ))}
      </Table>
      {shown.length > limit && (
        <Button onClick={() => setLimit(limit + PAGE_ROWS)}>{t('common.more')}</Button>
      )}
    </>
  );
}
