import { CopyCheck, EyeOff } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import type { Draft } from '../../../../shared/import/draft/draft.ts';
import type { Mapping } from '../../../../shared/import/mapping/mapping.ts';
import type { Sheet } from '../../../../shared/import/sheet.ts';
import { useWords } from '../../../ui/words.ts';
import { checksBySheet } from './use-sheet-view.ts';

export function isUsed({ name }: Sheet, { blocks, isXlsForm }: Mapping): boolean {
  return Boolean(isXlsForm) || blocks.some(({ sheet }) => sheet === name);
}

interface SheetTabsProps {
  sheets: Sheet[];
  open: Sheet;
  mapping: Mapping;
  draft: Draft | undefined;
  /** The names of those that an offer would change. */
  alike: Set<string>;
  onOpen(sheet: Sheet): void;
}

export function SheetTabs(props: SheetTabsProps): ReactNode {
  const { sheets, open, mapping, draft, alike, onOpen } = props;
  const t = useWords();
  const list = useRef<HTMLDivElement>(null);
  const at = sheets.indexOf(open);
  useEffect(() => {
    const tab = list.current?.children[at] as HTMLElement | undefined;
    if (!tab || !list.current) return;
    if (list.current.contains(document.activeElement)) tab.focus({ preventScroll: true });
    const { scrollLeft, clientWidth } = list.current;
    const least = tab.offsetLeft + tab.offsetWidth - clientWidth;
    list.current.scrollLeft = Math.min(tab.offsetLeft, Math.max(scrollLeft, least));
  }, [at]);

  const counts = checksBySheet(draft);
  function state(sheet: Sheet): string {
    if (!isUsed(sheet, mapping)) return t('import.leftOut');
    return draft ? t('import.checks', { count: counts.get(sheet.name) ?? 0 }) : t('import.used');
  }
  function move(event: KeyboardEvent): void {
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    const next = to === undefined ? undefined : sheets.at(to % sheets.length);
    if (!next) return;
    event.preventDefault();
    onOpen(next);
  }

  return (
    <div
      ref={list}
      role="tablist"
      className="sheet-tabs"
      aria-label={t('import.sheets')}
      onKeyDown={move}
    >
      {sheets.map((sheet) => (
        <button
          key={sheet.name}
          type="button"
          role="tab"
          aria-selected={sheet === open}
          tabIndex={sheet === open ? 0 : -1}
          data-used={isUsed(sheet, mapping)}
          onClick={() => onOpen(sheet)}
        >
          <strong>
            {sheet.isHidden && <EyeOff role="img" aria-label={t('import.hidden')} />}
            <span>{sheet.name || t('import.source')}</span>
            {sheet !== open && alike.has(sheet.name) && (
              <CopyCheck role="img" aria-label={t('import.alike')} />
            )}
          </strong>{' '}
          <span className="muted">{state(sheet)}</span>
        </button>
      ))}
    </div>
  );
}
