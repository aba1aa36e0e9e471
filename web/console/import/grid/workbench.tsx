import { CircleHelp, Redo2, RotateCcw, Undo2 } from 'lucide-react';
import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useId,
  useMemo,
  useRef,
  useState,
} from 'react';
import type { Draft } from '../../../../shared/import/draft/draft.ts';
import { guessBlocks } from '../../../../shared/import/guess/mapping.ts';
import { areaName, around, isSameArea } from '../../../../shared/import/mapping/areas.ts';
import type { Offer } from '../../../../shared/import/pointing/alike.ts';
import {
  type Correction,
  fieldAreas,
  selectedBlocks,
} from '../../../../shared/import/pointing/correct.ts';
import { Button } from '../../../ui/button.tsx';
import { useWords } from '../../../ui/words.ts';
import type { MappingHistory, OpenImport } from '../use-kept-import.ts';
import { barsOf, choiceOfKey, sideName } from './bars.ts';
import { KeysDialog } from './keys-dialog.tsx';
import { OFFER_KEY, Offers } from './offers.tsx';
import { blockAt, paintOf } from './paint.ts';
import { ChoiceButton, RoleBar } from './role-bar.tsx';
import { cellArea } from './selection.ts';
import { SheetGrid } from './sheet-grid.tsx';
import { isUsed, SheetTabs } from './sheet-tabs.tsx';
import { NEW_TABLE_KEY, TableBar } from './table-bar.tsx';
import { TypedDialog } from './typed-dialog.tsx';
import { useCorrections } from './use-corrections.ts';
import type { SheetView } from './use-sheet-view.ts';
import './grid.css';
import './workbench.css';

interface WorkbenchProps {
  open: OpenImport;
  history: MappingHistory;
  /** Undefined while there are too many checks to read. */
  draft: Draft | undefined;
  view: SheetView;
  /** The result. */
  children: ReactNode;
}

/** On a keyboard without Latin letters, a key counts as the letter that is in its place. */
function letterOf({ key, code }: KeyboardEvent): string {
  if (key === 'Delete' || key === 'Backspace') return 'X';
  return /^[ -~]$/.test(key) ? key.toUpperCase() : code.replace(/^Key/, '');
}

function focusGrid(card: HTMLElement | null): void {
  card?.querySelector<HTMLElement>('.sheet')?.focus({ preventScroll: true });
}

/** The sheet, all that can be said of it, and the result beside it. */
export function Workbench({ open, history, draft, view, children }: WorkbenchProps): ReactNode {
  const { sheets, mapping } = open;
  const { layout, edges, selection, areas, select } = view;
  const { sheet } = layout;
  const t = useWords();
  const hintId = useId();
  const [considered, setConsidered] = useState<Offer>();
  const [showsKeys, setShowsKeys] = useState(false);
  const [asksTyped, setAsksTyped] = useState(false);
  const card = useRef<HTMLElement>(null);
  const { said, offers, take, ...corrections } = useCorrections(sheets, mapping, draft, (next) => {
    history.set(next);
    // The button that was pressed may be about to go. A list keeps the focus, as arrows walk through it.
    if (document.activeElement instanceof HTMLSelectElement) return;
    focusGrid(card.current);
  });
  useEffect(() => {
    focusGrid(card.current);
    // In a low window the page's heading makes way. The notices just above the card stay in view.
    if (card.current && card.current.getBoundingClientRect().bottom > innerHeight)
      card.current.parentElement?.scrollIntoView();
  }, []);
  const paint = useMemo(() => paintOf(t, sheet, mapping, draft), [t, sheet, mapping, draft]);

  const place = { sheet, areas };
  const cursorArea = cellArea(layout, selection.cursor);
  const blocks = selectedBlocks(paint.blocks, areas);
  const isArea = !isSameArea(areas.reduce(around), cursorArea);
  const marked = offers.find((offer) => offer === considered) ?? offers[0];

  function subjectOf(correction: Correction): string {
    const { type } = correction;
    if (type.endsWith('-sheet')) return sheet.name || t('import.source');
    if (type === 'new-table') return t.list(areas.map(areaName));
    const isOfLines = type === 'lines' || type === 'typed';
    if (!isOfLines && type !== 'fields' && type !== 'language')
      return t.list(blocks.map(({ area }) => areaName(area))) || t('import.source');
    const runs = (type === 'fields' && correction.runs) || (blocks[0]?.runs ?? 'down');
    return sideName(
      t,
      isOfLines === (runs === 'down') ? 'rows' : 'columns',
      isOfLines ? areas : fieldAreas(place),
    );
  }
  const say = (correction: Correction, text: string): void =>
    corrections.say(
      place,
      correction,
      t('common.labelled', { label: subjectOf(correction), text }),
    );
  const askTyped = (): void => setAsksTyped(true);
  const bars = barsOf(t, { place, whole: selection.whole, blocks, say, askTyped });

  function onGridKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || mapping.isXlsForm) return;
    const key = letterOf(event);
    const choice = choiceOfKey(bars, key);
    // The letter must not be typed into a dialog that it opens.
    if (key === ' ' || choice) event.preventDefault();
    if (key === '?') setShowsKeys(true);
    else if (key === OFFER_KEY && offers[0]) take(offers[0]);
    else if (key === NEW_TABLE_KEY && isArea) say({ type: 'new-table' }, t('import.newTable'));
    else choice?.choose();
  }

  function onUndoKey(event: KeyboardEvent): void {
    const key = (event.ctrlKey || event.metaKey) && letterOf(event);
    if ((key !== 'Z' && key !== 'Y') || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    (key === 'Y' || event.shiftKey ? history.redo : history.undo)?.();
  }

  const sheetButton = (type: 'use-sheet' | 'only-sheet' | 'skip-sheet'): ReactNode => {
    const name = t(`import.sheetAction.${type}`);
    return <ChoiceButton choice={{ name, choose: () => say({ type }, name) }} />;
  };
  const tool = (icon: typeof Undo2, name: string, onClick?: () => void): ReactNode => (
    <Button
      look="quiet"
      {...{ icon, onClick }}
      disabled={!onClick}
      aria-label={name}
      title={name}
    />
  );
  const hasChecks = draft?.sections.length !== 0;
  const hint = mapping.isXlsForm ? 'xlsForm' : hasChecks ? 'any' : 'first';
  const nameless = hasChecks ? blocks.find(paint.lacksNames) : undefined;
  const warning =
    nameless && t(`import.hint.nameless.${nameless.runs}`, { area: areaName(nameless.area) });

  return (
    <section
      ref={card}
      className="card workbench"
      aria-label={t('import.source')}
      onKeyDown={onUndoKey}
    >
      <div className="workbench-top">
        <SheetTabs
          {...{ sheets, mapping, draft }}
          open={sheet}
          alike={new Set(marked?.places.map((each) => each.sheet))}
          onOpen={view.openSheet}
        />
        <div className="workbench-tools">
          {tool(Undo2, t('editor.undo'), history.undo)}
          {tool(Redo2, t('editor.redo'), history.redo)}
          {tool(RotateCcw, t('import.startAgain'), history.restart)}
          {tool(CircleHelp, t('import.keys.title'), () => setShowsKeys(true))}
          {!mapping.isXlsForm && (sheets.length > 1 || !isUsed(sheet, mapping)) && (
            <>
              {sheetButton(isUsed(sheet, mapping) ? 'skip-sheet' : 'use-sheet')}
              {sheets.length > 1 && sheetButton('only-sheet')}
            </>
          )}
        </div>
      </div>
      {!mapping.isXlsForm && (
        <div className="point-bars">
          <RoleBar bar={bars[0]} />
          <RoleBar bar={bars[1]} />
          <TableBar {...{ blocks, isArea, say }} hasOthers={paint.blocks.length > blocks.length} />
        </div>
      )}
      <div className="point-said" data-urgent={!hasChecks || Boolean(warning)}>
        <output id={hintId}>{warning || (hasChecks && said) || t(`import.hint.${hint}`)}</output>
        <Offers offers={offers} open={sheet.name} onTake={take} onConsider={setConsidered} />
        {mapping.isXlsForm && (
          <Button onClick={() => history.set(guessBlocks(sheets))}>{t('import.asOrdinary')}</Button>
        )}
      </div>
      <div className="workbench-sides">
        <div className="workbench-sheet">
          <SheetGrid
            key={sheet.name}
            {...{ layout, edges, paint, selection, areas, select, hintId }}
            current={blockAt(paint.blocks, cursorArea)}
            alike={
              marked?.places.flatMap((each) => (each.sheet === sheet.name ? each.area : [])) ?? []
            }
            onKeyDown={onGridKey}
          />
          <p className="sheet-text">
            <b>{areaName(cursorArea)}</b>{' '}
            {layout.filled.get(cursorArea.top)?.cells[cursorArea.left]}
          </p>
        </div>
        {children}
      </div>
      {asksTyped && (
        <TypedDialog
          subject={subjectOf({ type: 'typed', typed: {} })}
          onSay={(typed) => say({ type: 'typed', typed }, t.list(Object.values(typed)))}
          onClose={() => setAsksTyped(false)}
        />
      )}
      {showsKeys && <KeysDialog bars={bars} onClose={() => setShowsKeys(false)} />}
    </section>
  );
}
