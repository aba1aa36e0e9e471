import { type ReactNode, useState } from 'react';
import type { Value } from '../../../shared/checklists/value.ts';
import type { Replacement } from '../../../shared/checks/meter.ts';
import {
  readReplacement,
  type TypedReplacement,
} from '../../../shared/readings/typed-replacement.ts';
import { Tick } from '../../ui/field.tsx';
import { ReplacementFields } from '../../ui/replacement-fields.tsx';
import { useWords } from '../../ui/words.ts';
import type { Fields } from '../shell/form.tsx';

/** The names of one check's replacement in a form. */
export function replacementNames(checkId: string): TypedReplacement & { ticked: string } {
  return { ticked: `replaced/${checkId}`, final: `final/${checkId}`, start: `start/${checkId}` };
}

function readingOf(value: Value | undefined): number | undefined {
  return value && 'reading' in value ? value.reading : undefined;
}

/** What a form says of a check's replacement. Only a reading can carry one. */
export function replacementIn(
  field: Fields,
  checkId: string,
  value: Value,
): Replacement | undefined {
  const names = replacementNames(checkId);
  if (!field(names.ticked) || readingOf(value) === undefined) return undefined;
  const typed = { final: field(names.final), start: field(names.start) };
  const read = readReplacement(typed, readingOf(value));
  return 'replaced' in read ? read.replaced : undefined;
}

interface ReplacedMeterProps {
  checkId: string;
  /** The answer that is being given. */
  value: Value | undefined;
  /** What it starts with, if it starts ticked. */
  initial: TypedReplacement | undefined;
}

export function ReplacedMeter({ checkId, value, initial }: ReplacedMeterProps): ReactNode {
  const t = useWords();
  const [isTicked, setTicked] = useState(initial !== undefined);
  const [typed, setTyped] = useState(initial ?? { final: '', start: '0' });
  const [names, reading] = [replacementNames(checkId), readingOf(value)];
  const fault = isTicked && reading === undefined ? t('meter.fault.no_reading') : '';
  return (
    <div className="replacement row bottom">
      <Tick
        ref={(input) => input?.setCustomValidity(fault)}
        label={t('meter.wasReplaced')}
        name={names.ticked}
        checked={isTicked}
        onChange={({ target }) => setTicked(target.checked)}
      />
      {isTicked && <ReplacementFields {...{ typed, reading, names }} onChange={setTyped} />}
    </div>
  );
}
