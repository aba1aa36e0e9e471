import { type ReactNode, useMemo, useRef, useState } from 'react';
import type { Checklist } from '../../../shared/checklists/api.ts';
import type { Draft } from '../../../shared/import/draft.ts';
import { settle } from '../../../shared/import/settle.ts';
import { Select } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { Destination } from './destination.tsx';
import { Questions, type Settling } from './questions.tsx';
import { type RowFilter, Rows } from './rows.tsx';

interface ReviewProps extends Settling {
  draft: Draft;
  checklists: Checklist[];
  /** It was published, or went to the editor. */
  onDone(): void;
}

export function Review(props: ReviewProps): ReactNode {
  const { draft, checklists, settlements, setSettlements, onDone } = props;
  const t = useWords();
  const [filter, setFilter] = useState<RowFilter>('all');
  const rows = useRef<HTMLDivElement>(null);
  const content = useMemo(() => settle(draft, settlements).data, [draft, settlements]);
  const { questions } = draft;
  return (
    <>
      <Destination {...{ draft, content, checklists, onDone }} />
      <Questions
        {...{ questions, settlements, setSettlements }}
        onShow={(code) => {
          setFilter(code);
          rows.current?.scrollIntoView();
        }}
      />
      <div ref={rows} className="stack">
        {questions.length > 0 && (
          <div className="row">
            <Select
              label={t('import.rows')}
              value={filter}
              onChange={(event) => setFilter(event.target.value as RowFilter)}
            >
              <option value="all">{t('import.allRows', { count: draft.rows.length })}</option>
              <option value="questions">{t('import.withQuestions')}</option>
              {[...new Set(questions.map(({ code }) => code))].map((code) => (
                <option key={code} value={code}>
                  {t(`import.question.${code}`)}
                </option>
              ))}
            </Select>
          </div>
        )}
        <Rows content={content ?? draft} {...{ draft, filter, settlements, setSettlements }} />
      </div>
    </>
  );
}
