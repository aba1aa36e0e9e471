import { CircleCheck, OctagonAlert } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { checkName } from '../../../../shared/checklists/checklist.ts';
import { whereOf } from '../../../../shared/checklists/told-apart.ts';
import { limitsText, unitOf } from '../../../../shared/checklists/value-text.ts';
import { MAX_UNIT_LENGTH } from '../../../../shared/checks/rules.ts';
import type { Words } from '../../../../shared/words/words.ts';
import { Tick } from '../../../ui/field.tsx';
import { useWords } from '../../../ui/words.ts';
import { toggled } from '../editor/fields.tsx';
import { ENDS, type End, MAX_TYPED_LENGTH, type Mend, type MendFault, outcomeOf } from './mend.ts';
import type { QuietCheck } from './rows.ts';

function faultText(t: Words, fault: MendFault): string {
  switch (fault.code) {
    case 'two_readings':
      return t('range.twoReadings', fault);
    case 'unread':
    case 'unclear_range':
      return t(`quiet.fault.${fault.code}`, fault);
    case 'two_limits':
    case 'all_good':
      return t(`quiet.fault.${fault.code}`);
    default:
      return t(`editor.fault.${fault.code}`);
  }
}

interface QuietRowProps {
  quiet: QuietCheck;
  /** What its sheet said, and the import could not use. */
  doubt: string | undefined;
  mend: Mend | undefined;
  /** Half a number is no fault yet. */
  isTyping: boolean;
  onChange(mend: Mend): void;
  /** Offers that go beneath the entry. */
  children?: ReactNode;
}

/** One quiet check, what is entered for it, and what that makes of it. */
export function QuietRow(props: QuietRowProps): ReactNode {
  const { quiet, doubt, mend = {}, isTyping, onChange, children } = props;
  const { check } = quiet;
  const t = useWords();
  const id = useId();
  const { mended, fault } = outcomeOf(check, mend);
  const said = [doubt, check.instructions].filter(Boolean).join(' · ');
  const wrong = isTyping ? undefined : fault;
  const change = (part: Mend): void => onChange({ ...mend, ...part, isCopy: undefined });
  const ties = { 'aria-invalid': !!wrong, 'aria-describedby': wrong && `${id}-fault` };

  function entry(): ReactNode {
    if (mend.becomes) return <span className="muted small">{t(`quiet.as.${mend.becomes}`)}</span>;
    if ('options' in check) {
      const { expected = [] } = mend;
      return check.options.map((option) => (
        <Tick
          key={option}
          label={option}
          checked={expected.includes(option)}
          onChange={({ target }) => change({ expected: toggled(expected, option, target.checked) })}
          {...ties}
        />
      ));
    }
    const box = (field: End | 'unit', name: string, maxLength: number): ReactNode => (
      <input
        key={field}
        type="text"
        aria-label={name}
        placeholder={name}
        autoComplete="off"
        enterKeyHint="next"
        maxLength={maxLength}
        value={mend[field] ?? ''}
        onChange={({ target }) => change({ [field]: target.value })}
        {...(field !== 'unit' && ties)}
      />
    );
    return [
      ...ENDS.map((end) => box(end, t(`range.end.${end}`), MAX_TYPED_LENGTH)),
      !unitOf(check) && box('unit', t('checklist.field.unit'), MAX_UNIT_LENGTH),
    ];
  }

  return (
    <fieldset
      className="quiet-row"
      data-check={check.id}
      aria-labelledby={id}
      aria-description={said || undefined}
    >
      <div className="quiet-name">
        <span id={id}>
          {checkName(check)}{' '}
          <span className="muted small">
            {[unitOf(check) !== check.part && unitOf(check), whereOf(quiet)]
              .filter(Boolean)
              .join(' · ')}
          </span>
        </span>
        {mended && (
          <span className="quiet-result small">
            <CircleCheck role="img" aria-label={t('quiet.mended')} /> {limitsText(mended)}
          </span>
        )}
        {said && (
          <span className="quiet-said muted small" title={said}>
            {said}
          </span>
        )}
      </div>
      <div className="quiet-entry">{entry()}</div>
      <select
        aria-label={t('checklist.field.kind')}
        value={mend.becomes ?? ''}
        onChange={({ target }) =>
          change({ becomes: (target.value || undefined) as Mend['becomes'] })
        }
      >
        <option value="">{t(`checklist.kind.${check.kind}`)}</option>
        <option value="status" disabled={quiet.isUsed}>
          {t('checklist.kind.status')}
        </option>
        {check.kind === 'reading' && <option value="meter">{t('checklist.field.meter')}</option>}
      </select>
      {wrong && (
        <p id={`${id}-fault`} className="quiet-fault small" role="alert">
          <OctagonAlert aria-hidden /> {faultText(t, wrong)}
        </p>
      )}
      {children && <div className="quiet-offers">{children}</div>}
    </fieldset>
  );
}
