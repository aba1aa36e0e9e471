import { ArrowDown } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo, useRef, useState } from 'react';
import type { Checklist } from '../../../shared/checklists/api.ts';
import type { QuestionCode } from '../../../shared/import/draft/draft.ts';
import { isOpen, settle } from '../../../shared/import/draft/settle.ts';
import { titleOfFile } from '../../../shared/import/file-title.ts';
import { blocksOn } from '../../../shared/import/pointing/tables.ts';
import { readMapping } from '../../../shared/import/read/mapping.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useDescribe } from '../checklists/describe.ts';
import { AsBefore } from './as-before.tsx';
import { Destination } from './destination.tsx';
import { entriesOf } from './entries.ts';
import { useSheetView } from './grid/use-sheet-view.ts';
import { Workbench } from './grid/workbench.tsx';
import { Questions, type Settling } from './questions.tsx';
import { refusalText } from './refusal-text.ts';
import { Result } from './result.tsx';
import type { MappingHistory, OpenImport } from './use-kept-import.ts';
import { usePlan } from './use-plan.ts';

type Filter = 'all' | 'questions' | QuestionCode;

const newId = (): string => crypto.randomUUID();

interface ReviewProps extends Pick<Settling, 'setSettlements'> {
  open: OpenImport;
  history: MappingHistory;
  checklists: Checklist[];
  /** The same file, read in another way. */
  onReopen(open: OpenImport): void;
  /** It was published, or went to the editor. */
  onDone(): void;
}

export function Review(props: ReviewProps): ReactNode {
  const { open, history, checklists, setSettlements, onReopen, onDone } = props;
  const { fileName, sheets, settlements } = open;
  const t = useWords();
  const describe = useDescribe();
  const [wanted, setFilter] = useState<Filter>('all');
  const side = useRef<HTMLElement>(null);
  const rest = useRef<HTMLDivElement>(null);

  // The grid is coloured at once, however long a large file takes to read.
  const mapping = useDeferredValue(open.mapping);
  const read = useMemo(
    () => readMapping(sheets, mapping, { title: titleOfFile(fileName), newId }),
    [sheets, mapping, fileName],
  );
  const draft = 'outcome' in read ? undefined : read;
  const view = useSheetView(sheets, open.mapping, draft);
  const content = useMemo(() => draft && settle(draft, settlements).data, [draft, settlements]);
  const reading = useMemo(
    () => draft && { sheets, mapping, draft, settlements, fileTitle: titleOfFile(fileName) },
    [sheets, mapping, draft, settlements, fileName],
  );
  const plan = usePlan(reading, content, checklists, open.targetId);
  const shown = plan.preview?.content ?? content;
  const listed = plan.preview?.draft ?? draft;
  const questions = draft?.questions ?? [];
  const unsettled = questions.filter((question) => isOpen(question, settlements));
  const codes = [...new Set(questions.map(({ code }) => code))];
  const filter = codes.some((code) => wanted === code || wanted === 'questions') ? wanted : 'all';
  const entries = useMemo(() => {
    const names = sheets.map(({ name }) => name);
    return (listed ? entriesOf(listed, names) : []).filter(
      (entry) =>
        filter === 'all' ||
        entry.questions.some(({ code }) => filter === 'questions' || code === filter),
    );
  }, [listed, sheets, filter]);

  return (
    <>
      <AsBefore {...{ open, plan, checklists, onReopen }} />
      <Workbench {...{ open, history, draft, view }}>
        <section ref={side} className="result" aria-label={t('import.result')} tabIndex={-1}>
          {'outcome' in read ? (
            <Notice tone="alarm">{refusalText(t, read)}</Notice>
          ) : (
            <>
              <div className="result-head">
                <h2 aria-live="polite">{describe.size(shown ?? read)}</h2>
                <Button
                  look="primary"
                  icon={ArrowDown}
                  disabled={read.sections.length === 0}
                  onClick={() => goTo(rest.current, 'start')}
                >
                  {t('import.goOn')}
                </Button>
                {codes.length > 0 && (
                  <select
                    aria-label={t('import.rows')}
                    value={filter}
                    onChange={(event) => setFilter(event.target.value as Filter)}
                  >
                    <option value="all">{t('import.allRows', { count: unsettled.length })}</option>
                    <option value="questions">{t('import.withQuestions')}</option>
                    {codes.map((code) => (
                      <option key={code} value={code}>
                        {t(`import.question.${code}`)}
                      </option>
                    ))}
                  </select>
                )}
              </div>
              <Result
                key={filter}
                {...{ entries, view, settlements, setSettlements }}
                content={shown ?? read}
                earlier={plan.preview?.earlier}
                blocks={blocksOn(mapping, view.layout.sheet.name)}
              />
            </>
          )}
        </section>
      </Workbench>
      {reading && (
        <div ref={rest} className="stack import-rest" tabIndex={-1}>
          <Questions
            {...{ questions, settlements, setSettlements }}
            onShow={(code) => {
              const first = questions.find((question) => question.code === code);
              setFilter(code);
              if (first) view.show(first.source);
              goTo(side.current, 'end');
            }}
          />
          <Destination
            {...{ open, reading, plan, checklists, onReopen, onDone }}
            settled={content}
            onAnswered={(answers) => setSettlements((old) => ({ ...old, ...answers }))}
          />
        </div>
      )}
    </>
  );
}

function goTo(part: HTMLElement | null, block: ScrollLogicalPosition): void {
  part?.focus({ preventScroll: true });
  part?.scrollIntoView({ block });
}
