import { Languages, Plus, TriangleAlert } from 'lucide-react';
import { memo, type ReactNode, useCallback, useContext, useRef, useState } from 'react';
import type { Check, Section } from '../../../../shared/checklists/checklist.ts';
import { nameOf } from '../../../../shared/checklists/diff.ts';
import type { Ids } from '../../../../shared/checklists/edit.ts';
import { linksIn } from '../../../../shared/checklists/formulas/links.ts';
import { missingSecondTexts } from '../../../../shared/checklists/second-texts.ts';
import { searchFor, searchText } from '../../../../shared/searchable.ts';
import { Button } from '../../../ui/button.tsx';
import { Tick } from '../../../ui/field.tsx';
import { Badge } from '../../../ui/notice.tsx';
import { useWords } from '../../../ui/words.ts';
import { useDescribe } from '../describe.ts';
import { SecondLanguageContext } from './fields.tsx';
import { type Choosing, rowId } from './use-selection.ts';

interface RowProps {
  item: Section | Check;
  isChosen: boolean;
  isTicked: boolean;
  fault: string | undefined;
  /** For a check with formulas, whose words change with the names of other checks. */
  details: string | undefined;
  onChoose: Choosing['choose'];
  onTick(id: string, isOn: boolean, asRun: boolean): void;
}

const Row = memo(function Row({
  item,
  isChosen,
  isTicked,
  fault,
  details,
  onChoose,
  onTick,
}: RowProps) {
  const t = useWords();
  const describe = useDescribe();
  const isCheck = 'kind' in item;
  const missing = useContext(SecondLanguageContext) ? missingSecondTexts(item) : 0;
  const name = nameOf(item).trim() || t('checklist.untitled');
  return (
    <div className={isCheck ? 'outline-row' : 'outline-row of-section'} data-chosen={isChosen}>
      <input
        type="checkbox"
        className="pick"
        aria-label={t(isCheck ? 'editor.select' : 'editor.selectSection', { name })}
        checked={isTicked}
        onChange={({ target, nativeEvent }) =>
          onTick(item.id, target.checked, (nativeEvent as MouseEvent).shiftKey)
        }
      />
      <button
        type="button"
        id={rowId(item.id)}
        aria-current={isChosen}
        // The keyboard goes on to the fields, which lie beyond all the other rows.
        onClick={({ detail: clicks }) => onChoose([item.id], clicks === 0 ? 'field' : undefined)}
      >
        <span>{name}</span>{' '}
        <span className="muted small">
          {isCheck ? (details ?? describe.check(item)) : describe.condition(item.appliesWhen)}
        </span>
        {missing > 0 && (
          <Badge icon={Languages}>{t('editor.rowMissing', { count: missing })}</Badge>
        )}
        {fault && (
          <Badge tone="warn" icon={TriangleAlert}>
            {fault}
          </Badge>
        )}
      </button>
    </div>
  );
});

function matching(
  sections: Section[],
  search: string,
  onlyMissing: boolean,
): { section: Section; checks: Check[] }[] {
  const matches = searchFor(search);
  const has = (...texts: (string | undefined)[]): boolean =>
    !search.trim() || matches(searchText(texts));
  const isKept = (item: Section | Check): boolean => !onlyMissing || missingSecondTexts(item) > 0;
  return sections.flatMap((section) => {
    const isFound = has(section.title, section.secondTitle);
    const checks = section.checks.filter(
      (check) =>
        isKept(check) && (isFound || has(nameOf(check), check.secondLabel, check.equipmentCode)),
    );
    return checks.length > 0 || (isFound && isKept(section)) ? [{ section, checks }] : [];
  });
}

interface OutlineProps {
  sections: Section[];
  chosen: Ids;
  choosing: Choosing;
  /** By the id of the section or check. */
  faults: Map<string, string>;
}

export function Outline({ sections, chosen, choosing, faults }: OutlineProps): ReactNode {
  const t = useWords();
  const describe = useDescribe();
  const { derived } = linksIn({ sections });
  const [search, setSearch] = useState('');
  const language = useContext(SecondLanguageContext);
  const [onlyMissing, setOnlyMissing] = useState(false);
  const shown = matching(sections, search, onlyMissing && !!language);
  const shownIds = shown.flatMap(({ checks }) => checks.map(({ id }) => id));
  const latest = useRef({ shown, shownIds });
  latest.current = { shown, shownIds };
  const lastTicked = useRef('');

  const onTick = useCallback<RowProps['onTick']>(
    (id, isOn, asRun) => {
      const { shown, shownIds } = latest.current;
      const inSection = shown.find(({ section }) => section.id === id)?.checks;
      const ends = [id, asRun ? lastTicked.current : id].map((each) => shownIds.indexOf(each));
      const run = ends.includes(-1)
        ? [id]
        : shownIds.slice(Math.min(...ends), Math.max(...ends) + 1);
      lastTicked.current = id;
      choosing.tick(inSection?.map((check) => check.id) ?? run, isOn);
    },
    [choosing],
  );
  const row = (item: Section | Check, isTicked: boolean): ReactNode => (
    <Row
      key={item.id}
      isChosen={chosen.has(item.id)}
      fault={faults.get(item.id)}
      details={
        'kind' in item && derived.has(item.id) ? describe.check(item, { sections }) : undefined
      }
      onChoose={choosing.choose}
      {...{ item, isTicked, onTick }}
    />
  );

  return (
    <div className="stack">
      {sections.length > 0 && (
        <div className="row">
          <input
            type="search"
            className="grow"
            aria-label={t('editor.search')}
            placeholder={t('editor.search')}
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
          <Button disabled={shownIds.length === 0} onClick={() => choosing.choose(shownIds)}>
            {t('editor.selectShown', { count: shownIds.length })}
          </Button>
        </div>
      )}
      {language && (
        <Tick
          label={t('editor.onlyMissing')}
          checked={onlyMissing}
          onChange={({ target }) => setOnlyMissing(target.checked)}
        />
      )}
      {shown.map(({ section, checks }) => (
        <div key={section.id} className="card flush">
          {row(section, checks.length > 0 && checks.every(({ id }) => chosen.has(id)))}
          {checks.map((check) => row(check, chosen.has(check.id)))}
          {!search && (
            <Button look="quiet" icon={Plus} onClick={() => choosing.addCheck(section.id)}>
              {t('editor.addCheck')}
            </Button>
          )}
        </div>
      ))}
      {!search && (
        <Button icon={Plus} onClick={choosing.addSection}>
          {t('editor.addSection')}
        </Button>
      )}
    </div>
  );
}
