import type { ReactNode } from 'react';
import { dateAt } from '../../../shared/schedules/recurrence.ts';
import { Button } from '../../ui/button.tsx';
import { Input } from '../../ui/field.tsx';
import { useNow } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../api.ts';
import { DATE_LIMITS } from '../shell/form.tsx';

const DAYS_AHEAD = [
  ['findings.due.today', 0],
  ['findings.due.tomorrow', 1],
  ['findings.due.week', 7],
] as const;

interface DueFieldProps {
  /** Empty for no date. */
  due: string;
  onChange(due: string): void;
}

/** A day in the site's zone, with the usual ones a tap away. */
export function DueField({ due, onChange }: DueFieldProps): ReactNode {
  const t = useWords();
  const today = dateAt(useNow(), useSite().timeZone);
  return (
    <div className="due-field">
      <Input
        label={t('findings.dueDate')}
        type="date"
        {...DATE_LIMITS}
        value={due}
        onChange={({ target }) => onChange(target.value)}
      />
      <div className="choices">
        {DAYS_AHEAD.map(([label, days]) => {
          const day = today.add({ days }).toString();
          return (
            <Button
              key={label}
              aria-pressed={due === day}
              onClick={() => onChange(due === day ? '' : day)}
            >
              {t(label)}
            </Button>
          );
        })}
      </div>
    </div>
  );
}
