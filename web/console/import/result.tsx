import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import {
  type Check,
  type ChecklistContent,
  checkName,
  checksOf,
  type Section,
} from '../../../shared/checklists/checklist.ts';
import { columnName } from '../../../shared/import/mapping/areas.ts';
import type { Block } from '../../../shared/import/mapping/mapping.ts';
import { useWords } from '../../ui/words.ts';
import { useDescribe } from '../checklists/describe.ts';
import { type Entry, isSelected } from './entries.ts';
import type { SheetView } from './grid/use-sheet-view.ts';
import { QuestionBox, type Settling } from './questions.tsx';

const USUAL_HEIGHT_PX = 44;

interface ItemTextProps {
  drafted: Section | Check;
  /** Undefined if an answer has left it out. */
  settled: Section | Check | undefined;
  content: ChecklistContent;
  isEarlier: boolean | undefined;
}

function ItemText({ drafted, settled, content, isEarlier }: ItemTextProps): ReactNode {
  const t = useWords();
  const describe = useDescribe();
  const item = settled ?? drafted;
  const isCheck = 'kind' in item;
  const name = isCheck ? checkName(item) : <strong>{item.title}</strong>;
  const earlier = isEarlier && <em> · {t('again.earlier')}</em>;
  if (!settled) {
    return (
      <span>
        <del>{name}</del>{' '}
        <span className="muted">
          {t('import.leftOut')}
          {earlier}
        </span>
      </span>
    );
  }
  const second = isCheck ? item.secondLabel : item.secondTitle;
  const details = isCheck ? describe.check(item, content) : describe.condition(item.appliesWhen);
  return (
    <span>
      {name} {second && <span lang={content.secondLanguage}>{second}</span>}{' '}
      <span className="muted">
        {details}
        {earlier}
      </span>{' '}
      <span className="muted typed">{item.instructions}</span>
    </span>
  );
}

interface ResultProps extends Settling {
  entries: Entry[];
  /** What would be published. */
  content: ChecklistContent;
  /** The ids of what is not as the sheet gives it. */
  earlier?: Set<string>;
  view: SheetView;
  /** Those of the sheet that is showing. */
  blocks: Block[];
}

/** What the sheet became. It follows the grid's selection, and a click on it selects in the grid. */
export function Result(props: ResultProps): ReactNode {
  const { entries, content, earlier, view, blocks, ...settling } = props;
  const { areas, isFromResult, layout } = view;
  const t = useWords();
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    getItemKey: useMemo(() => (at: number) => entries[at]?.key ?? at, [entries]),
    estimateSize: () => USUAL_HEIGHT_PX,
    overscan: 8,
  });
  const settled = useMemo(
    () => new Map([...content.sections, ...checksOf(content)].map((item) => [item.id, item])),
    [content],
  );
  const isOnSheet = ({ source }: Entry): boolean => source.sheet === layout.sheet.name;
  const isCurrent = (entry: Entry): boolean =>
    isOnSheet(entry) && isSelected(entry.source, areas, blocks);

  // It follows the selection alone: a correction does not move the list.
  useEffect(() => {
    if (isFromResult) return;
    const top = areas.at(-1)?.top ?? 0;
    const next = (entry: Entry): boolean => isOnSheet(entry) && entry.source.row > top;
    const own = entries.findIndex((entry) => isCurrent(entry) && next(entry));
    const nearest = [entries.findIndex(next), entries.findLastIndex(isOnSheet)];
    const at = [own, entries.findIndex(isCurrent), ...nearest].find((index) => index >= 0);
    const { startIndex = 0, endIndex = 0 } = list.range ?? {};
    if (at !== undefined && (at <= startIndex || at >= endIndex - 1))
      list.scrollToIndex(Math.max(0, at - 1), { align: 'start' });
  }, [areas]);

  function show({ source }: Entry): void {
    if (source.row === 0) return;
    view.show(source);
    // On a phone the grid is above, and may be out of sight.
    scroller.current
      ?.closest('.workbench')
      ?.querySelector('.sheet')
      ?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <div ref={scroller} className="result-list">
      <ul style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ key, index, start }) => {
          const entry = entries[index];
          if (!entry) return null;
          const { item, source } = entry;
          return (
            <li
              key={key}
              ref={list.measureElement}
              data-index={index}
              aria-posinset={index + 1}
              aria-setsize={entries.length}
              aria-current={isCurrent(entry)}
              style={{ top: start }}
            >
              <button
                type="button"
                className="result-item"
                data-tint={item && 'checks' in item ? 'heading' : undefined}
                onClick={() => show(entry)}
              >
                {item ? (
                  <ItemText
                    drafted={item}
                    settled={settled.get(item.id)}
                    isEarlier={earlier?.has(item.id)}
                    content={content}
                  />
                ) : (
                  <u>{t('import.showInGrid')}</u>
                )}{' '}
                <span className="muted" hidden={source.row === 0}>
                  {!isOnSheet(entry) && `${source.sheet} `}
                  {source.column && columnName(source.column - 1)}
                  {source.row}
                </span>
              </button>
              {entry.questions.map((question) => (
                <QuestionBox key={question.id} question={question} {...settling} />
              ))}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
