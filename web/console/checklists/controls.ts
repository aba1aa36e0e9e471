import type { ComponentType } from 'react';
import type { CheckOf } from '../../../shared/checklists/checklist.ts';
import type { CheckKind } from '../../../shared/checks/kinds.ts';
import type { Label } from '../../../shared/words/words.ts';
import { SeverityField } from './editor/critical-fields.tsx';
import type { FieldsProps } from './editor/fields.tsx';
import { CalculatedFields, ChoiceFields, ReadingFields } from './editor/kind-fields.tsx';

interface Controls<Kind extends CheckKind> {
  /** The editor's controls for the kind's own fields. */
  Fields: ComponentType<FieldsProps<CheckOf<Kind>>> | null;
  /** For a kind that is typed: its entry in a correction's list, and the box that then opens. */
  typed: { pick: Label; label: Label; isLong: boolean } | null;
  /** Printed in its answer box on a blank round, after any options and unit. */
  onPaper: Label | null;
}

/** How each kind of check is edited, corrected and printed in the console. */
export const CONTROLS: { [Kind in CheckKind]: Controls<Kind> } = {
  status: { Fields: SeverityField, typed: null, onPaper: null },
  reading: {
    Fields: ReadingFields,
    typed: { pick: 'rounds.reading', label: 'term.reading', isLong: false },
    onPaper: null,
  },
  calculated: { Fields: CalculatedFields, typed: null, onPaper: 'paper.calculated' },
  choice: { Fields: ChoiceFields, typed: null, onPaper: null },
  text: {
    Fields: null,
    typed: { pick: 'rounds.text', label: 'rounds.text', isLong: true },
    onPaper: null,
  },
  photo: { Fields: null, typed: null, onPaper: 'paper.photoOnPaper' },
};
