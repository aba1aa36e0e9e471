import { type ReactNode, useId } from 'react';
import { areaName } from '../../../../shared/import/mapping/areas.ts';
import type { Block } from '../../../../shared/import/mapping/mapping.ts';
import type { Correction } from '../../../../shared/import/pointing/correct.ts';
import type { Label } from '../../../../shared/words/words.ts';
import { useWords } from '../../../ui/words.ts';
import { PointBar } from './point-bar.tsx';
import { ChoiceButton } from './role-bar.tsx';

export const NEW_TABLE_KEY = 'B';

interface TableBarProps {
  /** Those that are selected. */
  blocks: Block[];
  hasOthers: boolean;
  /** More than one cell is selected. */
  isArea: boolean;
  say(correction: Correction, name: string): void;
}

export function TableBar({ blocks, hasOthers, isArea, say }: TableBarProps): ReactNode {
  const t = useWords();
  const id = useId();
  const [block] = blocks;
  const label =
    block && blocks.length === 1
      ? t('import.table', { area: areaName(block.area) })
      : t('import.tables', { count: blocks.length });
  const button = (name: Label, correction: Correction, isOff: boolean, isChosen?: boolean) => (
    <ChoiceButton
      isOff={isOff}
      choice={{
        name: t(name),
        isChosen,
        key: correction.type === 'new-table' ? NEW_TABLE_KEY : undefined,
        choose: () => say(correction, t(name)),
      }}
    />
  );
  const runs = (way: Block['runs']): ReactNode =>
    button(`import.runs.${way}`, { type: 'runs', runs: way }, false, block?.runs === way);
  return (
    <PointBar label={label}>
      {runs('down')}
      {runs('across')}
      {button('import.newTable', { type: 'new-table' }, !isArea)}
      {button('import.onlyTable', { type: 'only-table' }, !block || !hasOthers)}
      {button('import.removeTable', { type: 'remove-table' }, !block)}
      <label htmlFor={id}>{t('import.usualKind')}</label>
      <select
        id={id}
        disabled={!block}
        value={block?.usualKind ?? 'status'}
        onChange={({ target }) => {
          const kind = target.value === 'reading' ? 'reading' : 'status';
          say({ type: 'usual-kind', kind }, t(`import.line.${kind}`));
        }}
      >
        <option value="status">{t('import.line.status')}</option>
        <option value="reading">{t('import.line.reading')}</option>
      </select>
    </PointBar>
  );
}
