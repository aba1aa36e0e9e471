import { Split, TriangleAlert } from 'lucide-react';
import { memo, type ReactNode, useId, useState } from 'react';
import { type Check, checkName, type Section } from '../../../../shared/checklists/checklist.ts';
import { limitsTextAt } from '../../../../shared/checklists/formulas/text.ts';
import {
  isObserved,
  measureOf,
  sameValue,
  type Value,
  verdictOn,
} from '../../../../shared/checklists/value.ts';
import { unitOf } from '../../../../shared/checklists/value-text.ts';
import { outside } from '../../../../shared/checks/range.ts';
import { readTyped } from '../../../../shared/rounds/paper.ts';
import { CriticalBadge } from '../../../ui/abnormal-badge.tsx';
import { useValueText } from '../../../ui/answer-text.ts';
import { Badge } from '../../../ui/notice.tsx';
import { useWords } from '../../../ui/words.ts';
import { CONTROLS } from '../../checklists/controls.ts';
import { ReplacedMeter, replacementNames } from '../replacement.tsx';
import { PaperOptions } from './options.tsx';

export function noteField(checkId: string): string {
  return `note/${checkId}`;
}

/** What the typed keys were taken to mean. */
function Echo({
  check,
  value,
  decimals,
}: {
  check: Check;
  value: Value;
  decimals?: number;
}): ReactNode {
  const t = useWords();
  const text = useValueText()(value, check, decimals);
  if (value === null || (isObserved(value) && CONTROLS[check.kind].typed?.isLong)) return null;
  const { abnormal, critical } = verdictOn(check, value);
  const impossible = 'reading' in value && outside(measureOf(check)?.possible, value.reading);
  const warning = impossible ? t('paper.impossible') : abnormal && t(`abnormal.${abnormal}`);
  return (
    <>
      {abnormal !== 'failed' && <strong>{text}</strong>}
      {warning && (
        <Badge tone="alarm" icon={TriangleAlert}>
          {warning}
        </Badge>
      )}
      {critical && <CriticalBadge />}
    </>
  );
}

interface TypedRowProps {
  number: number;
  check: Check;
  section: Section;
  /** The answer that the round already has, which paper does not overwrite. */
  existing: Value;
  /** Enter passes over the answers that a round has before its first gap. */
  isStop: boolean;
  fields: Record<string, string>;
}

export const TypedRow = memo(function TypedRow({
  number,
  check,
  section,
  existing,
  isStop,
  fields,
}: TypedRowProps): ReactNode {
  const t = useWords();
  const valueText = useValueText();
  const id = useId();
  const [typed, setTyped] = useState(fields[check.id] ?? '');
  const [note, setNote] = useState(fields[noteField(check.id)] ?? '');
  const given = readTyped(check, typed);
  const noteAlone = typed.trim() === '' && note.trim() !== '' ? t('paper.noteAlone') : '';
  const fault = 'fault' in given ? t(`typingFault.${given.fault}`) : noteAlone;
  const name = checkName(check);
  const names = replacementNames(check.id);
  const differs =
    existing !== null &&
    'value' in given &&
    given.value !== null &&
    !sameValue(given.value, existing);
  return (
    <li className="typed-row">
      <span className="muted">{number}</span>
      <div>
        <label htmlFor={id}>{name}</label>
        <div className="marks muted small">
          <PaperOptions check={check} />
          {measureOf(check) && (limitsTextAt({ section, check }) || unitOf(check))}
        </div>
      </div>
      <input
        ref={(input) => input?.setCustomValidity(fault)}
        id={id}
        name={check.id}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        maxLength={4000}
        autoComplete="off"
        aria-invalid={fault !== ''}
        aria-describedby={`${id}-echo`}
        data-stop={isStop || undefined}
      />
      <div id={`${id}-echo`} className="marks">
        {fault && <span className="typed-fault small">{fault}</span>}
        {'value' in given && <Echo check={check} {...given} />}
        {existing !== null && (
          <span className="muted small">
            {t('paper.already')} · {valueText(existing, check)}
          </span>
        )}
        {differs && (
          <Badge tone="warn" icon={Split}>
            {t('paper.differs')}
          </Badge>
        )}
      </div>
      <input
        name={noteField(check.id)}
        aria-label={t('paper.noteOn', { check: name })}
        placeholder={t('term.note')}
        value={note}
        onChange={(event) => setNote(event.target.value)}
        maxLength={4000}
        autoComplete="off"
      />
      {measureOf(check)?.meter && (
        <ReplacedMeter
          checkId={check.id}
          value={'value' in given ? given.value : undefined}
          initial={
            fields[names.ticked]
              ? { final: fields[names.final] ?? '', start: fields[names.start] ?? '0' }
              : undefined
          }
        />
      )}
    </li>
  );
});
