import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Input } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { Failure } from './loaded.tsx';
import { useOwnMessages } from './use-own-messages.ts';

/** Gives a named field's text; empty for a box that is not ticked. */
export type Fields = (name: string) => string;

interface FormProps {
  /** By default "Save". */
  submitLabel?: string;
  danger?: boolean;
  /** The change that the form makes, whose progress and failure it shows. */
  change?: { isPending: boolean; error: unknown };
  onSubmit(field: Fields, all: FormData): void;
  onCancel?(): void;
  children?: ReactNode;
}

/** Keeps what was typed when its change fails. */
export function Form(props: FormProps): ReactNode {
  const { submitLabel, danger, change, onSubmit, onCancel, children } = props;
  const t = useWords();
  const messages = useOwnMessages();
  return (
    <form
      className="stack"
      onInvalidCapture={messages.onInvalid}
      onInput={messages.clear}
      onSubmit={(event) => {
        event.preventDefault();
        const all = new FormData(event.currentTarget);
        onSubmit((name) => String(all.get(name) ?? ''), all);
      }}
    >
      {children}
      <Failure error={change?.error} />
      <div className="row">
        <Button
          type="submit"
          look={danger ? 'danger' : 'primary'}
          disabled={change?.isPending}
          onClick={messages.clear}
        >
          {submitLabel ?? t('common.save')}
        </Button>
        {onCancel && <Button onClick={onCancel}>{t('common.cancel')}</Button>}
      </div>
    </form>
  );
}

export type FormDialogProps = Omit<FormProps, 'onCancel'> & {
  title: string;
  wide?: boolean;
  onClose(): void;
};

export function FormDialog({ title, wide, onClose, ...form }: FormDialogProps): ReactNode {
  return (
    <Dialog title={title} wide={wide} onClose={onClose}>
      <Form {...form} onCancel={onClose} />
    </Dialog>
  );
}

/** Refuses text that is only spaces, as the server would. */
export const FILLED = { required: true, pattern: '.*\\S.*' };

/** The dates that the server takes. */
export const DATE_LIMITS = { min: '2000-01-01', max: '2199-12-31' };

/** The field `name`. */
export function NameInput({ label, current }: { label: string; current?: string }): ReactNode {
  return (
    <Input
      label={label}
      name="name"
      defaultValue={current}
      maxLength={100}
      autoComplete="off"
      data-autofocus
      {...FILLED}
    />
  );
}

export function FieldGroup({
  legend,
  children,
}: {
  legend: string;
  children: ReactNode;
}): ReactNode {
  return (
    <fieldset className="field-group">
      <legend>{legend}</legend>
      {children}
    </fieldset>
  );
}
