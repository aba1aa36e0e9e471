import { CopyCheck, Undo2 } from 'lucide-react';
import { type KeyboardEvent, memo, type ReactNode, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { checkName } from '../../../../shared/checklists/checklist.ts';
import { whereOf } from '../../../../shared/checklists/told-apart.ts';
import { unitOf } from '../../../../shared/checklists/value-text.ts';
import { groupBy } from '../../../../shared/register/tree.ts';
import { searchFor, searchText } from '../../../../shared/searchable.ts';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Input, Select } from '../../../ui/field.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { useWords } from '../../../ui/words.ts';
import { TitleOptions } from '../../shell/options.tsx';
import type { Mend } from './mend.ts';
import { QuietRow } from './quiet-row.tsx';
import {
  copyOf,
  type Doubts,
  doubtOf,
  type KeptMend,
  type Row,
  takersOf,
  withMend,
} from './rows.ts';
import type { Mending } from './use-mending.ts';
import './quiet.css';

// A keystroke redraws only its own row. So a row keeps an older `onChange`, which must not go stale.
const SteadyRow = memo(QuietRow, (a, b) =>
  (['quiet', 'doubt', 'mend', 'isTyping', 'children'] as const).every(
    (prop) => a[prop] === b[prop],
  ),
);

const idOf = (row: Row): string => row.quiet.check.id;

function textOf({ quiet }: Row): string {
  const { section, check } = quiet;
  const options = 'options' in check ? check.options.join('/') : undefined;
  return searchText([section.title, checkName(check), unitOf(check), whereOf(quiet), options]);
}

interface QuietListProps {
  mending: Mending;
  doubts?: Doubts;
  doneLabel: string;
  /** Only once no entry is wrong. */
  onDone(): void;
  onClose(): void;
}

export function QuietList(props: QuietListProps): ReactNode {
  const { mending, doubts, doneLabel, onDone, onClose } = props;
  const { rows, mends } = mending;
  const t = useWords();
  const [filter, setFilter] = useState({ sectionId: '', text: '' });
  const [typingId, setTypingId] = useState<string>();
  const [copied, setCopied] = useState<{ fromId: string; count: number; before: KeptMend[] }>();
  const list = useRef<HTMLDivElement>(null);
  const doneButton = useRef<HTMLButtonElement>(null);
  const latest = useRef(mending);
  latest.current = mending;

  const matches = useMemo(() => searchFor(filter.text), [filter.text]);
  const shown = rows.filter(
    (row) =>
      (!filter.sectionId || row.quiet.section.id === filter.sectionId) &&
      (!filter.text || matches(textOf(row))),
  );
  const families = groupBy(rows, ({ quiet }) => quiet.family);
  const namesakesOf = (row: Row): Row[] => takersOf(row, families.get(row.quiet.family) ?? []);

  function enter(id: string, mend: Mend): void {
    const { rows, mends, setMends } = latest.current;
    const own = rows.filter((row) => idOf(row) === id);
    setMends(withMend(mends, own, mend));
    setTypingId(mend.expected ? undefined : id);
    setCopied(undefined);
  }

  /** Copies a row's mend to `takers`, if any, and goes to the next row that still needs one. */
  function goOn(from: Row, takers: Row[]): void {
    if (from.kept && takers.length > 0) {
      mending.setMends(withMend(mends, takers, copyOf(from.kept.mend)));
      setCopied({ fromId: idOf(from), count: takers.length, before: mends });
    }
    focus(shown.slice(shown.indexOf(from) + 1).find((row) => !row.mended && !takers.includes(row)));
  }

  function focus(row: Row | undefined): void {
    const box = row && list.current?.querySelector(`[data-check="${idOf(row)}"]`);
    (box?.querySelector<HTMLElement>('input, select') ?? doneButton.current)?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const target = event.target as Element;
    if (event.key !== 'Enter' || event.nativeEvent.isComposing || target.matches('button')) return;
    event.preventDefault();
    const id = target.closest('[data-check]')?.getAttribute('data-check');
    const row = shown.find((each) => idOf(each) === id);
    setTypingId(undefined);
    if (!row) focus(shown.find(({ mended }) => !mended));
    else if (!row.fault) goOn(row, event.ctrlKey || event.metaKey ? namesakesOf(row) : []);
  }

  function finish(): void {
    const wrong = rows.find(({ fault }) => fault);
    if (wrong) {
      flushSync(() => setFilter({ sectionId: '', text: '' }));
      focus(wrong);
    } else onDone();
  }

  function offers(row: Row): ReactNode {
    if (copied?.fromId === idOf(row)) {
      const undo = (): void => {
        mending.setMends(copied.before);
        setCopied(undefined);
        focus(row);
      };
      return (
        <>
          <output className="small">{t('quiet.copied', { count: copied.count })}</output>
          <Button icon={Undo2} onClick={undo}>
            {t('editor.undo')}
          </Button>
        </>
      );
    }
    const sameName = namesakesOf(row);
    const sameShown = shown.length < rows.length ? takersOf(row, shown) : [];
    const addsNone =
      sameShown.length === sameName.length && sameShown.every((each) => sameName.includes(each));
    const offer = (words: 'sameName' | 'sameShown', takers: Row[]): ReactNode =>
      takers.length > 0 && (
        <Button icon={CopyCheck} onClick={() => goOn(row, takers)}>
          {t(`quiet.${words}`, { count: takers.length })}
        </Button>
      );
    if (sameName.length + sameShown.length === 0) return undefined;
    return (
      <>
        {offer('sameName', sameName)}
        {!addsNone && offer('sameShown', sameShown)}
      </>
    );
  }

  const sections = [...new Set(rows.map(({ quiet }) => quiet.section))];
  const mendedCount = rows.filter(({ mended }) => mended).length;
  const wrongCount = rows.filter((row) => row.fault && idOf(row) !== typingId).length;
  return (
    <Dialog wide className="quiet-list" title={t('quiet.title')} onClose={onClose}>
      <p className="muted small">
        {t('quiet.lead')} <span className="quiet-keys">{t('quiet.keys')}</span>
      </p>
      {!mending.isKept && <Notice tone="alarm">{t('editor.notKept')}</Notice>}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears the controls inside it. */}
      <div ref={list} className="stack" onKeyDown={onKeyDown} onBlur={() => setTypingId(undefined)}>
        <div className="field-pair">
          <Input
            type="search"
            label={t('common.search')}
            maxLength={200}
            data-autofocus
            value={filter.text}
            onChange={({ target }) => setFilter({ ...filter, text: target.value })}
          />
          <Select
            label={t('term.section')}
            value={filter.sectionId}
            onChange={({ target }) => setFilter({ ...filter, sectionId: target.value })}
          >
            <option value="">{t('common.all')}</option>
            <TitleOptions of={sections} />
          </Select>
        </div>
        {shown.length === 0 && <p className="muted">{t('quiet.noMatch')}</p>}
        {[...groupBy(shown, ({ quiet }) => quiet.section)].map(([section, own]) => (
          <section key={section.id}>
            <h3>{section.title}</h3>
            {own.map((row) => (
              <SteadyRow
                key={idOf(row)}
                quiet={row.quiet}
                doubt={doubtOf(row.quiet, doubts)}
                mend={row.kept?.mend}
                isTyping={typingId === idOf(row)}
                onChange={(mend) => enter(idOf(row), mend)}
              >
                {offers(row)}
              </SteadyRow>
            ))}
          </section>
        ))}
      </div>
      <div className="row dialog-foot">
        <output className="grow small">
          {t('quiet.progress', { mended: mendedCount, count: rows.length })}{' '}
          {wrongCount > 0 && (
            <strong className="quiet-fault">{t('quiet.wrong', { count: wrongCount })}</strong>
          )}
        </output>
        <Button ref={doneButton} look="primary" onClick={finish}>
          {doneLabel}
        </Button>
      </div>
    </Dialog>
  );
}
