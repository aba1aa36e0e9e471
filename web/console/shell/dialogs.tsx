import { useMutation } from '@tanstack/react-query';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { createPortal } from 'react-dom';
import type { Endpoint, ResultOf } from '../../../shared/api/endpoint.ts';
import type { Intent } from '../../../shared/protocol/request.ts';
import type { Receipt } from '../../../shared/sync/receipt.ts';
import { Button } from '../../ui/button.tsx';
import { type Input, useAction, useMay } from '../api.ts';
import { useStorePhotos } from '../photos/photos-field.tsx';
import { useRequests } from '../requests.ts';
import { type Fields, FormDialog, type FormDialogProps } from './form.tsx';

type Appearance = Omit<FormDialogProps, 'change' | 'onSubmit'>;

interface ActionProps<E extends Endpoint> extends Appearance {
  endpoint: E;
  inputOf(field: Fields, all: FormData): Input<E>;
  /** By default the dialog closes. */
  onDone?(result: ResultOf<E>): void;
  /** A dialog to show in its place instead of closing, such as a secret that the call made. */
  after?(result: ResultOf<E>, input: Input<E>, close: () => void): ReactNode;
}

/** A form that makes one call. */
export function ActionDialog<E extends Endpoint>(props: ActionProps<E>): ReactNode {
  const { endpoint, inputOf, after, onDone, ...dialog } = props;
  const action = useAction(endpoint);
  if (after && action.isSuccess) return after(action.data, action.variables, dialog.onClose);
  const submit = (field: Fields, all: FormData): void =>
    action.mutate(inputOf(field, all), after ? {} : { onSuccess: onDone ?? dialog.onClose });
  return <FormDialog {...dialog} change={action} onSubmit={submit} />;
}

interface RequestProps extends Appearance {
  /** Is given the fields trimmed, and the hashes of the form's photos once they are stored. */
  intentsOf(field: Fields, photos: string[]): Intent[];
  /** By default the dialog closes. */
  onDone?(receipts: Receipt[]): void;
}

/** A form that makes requests, as a tablet does. */
export function RequestDialog({ intentsOf, onDone, ...dialog }: RequestProps): ReactNode {
  const requests = useRequests();
  const storePhotos = useStorePhotos();
  const change = useMutation({
    mutationFn: async ([field, all]: [Fields, FormData]) =>
      requests.mutateAsync(intentsOf((name) => field(name).trim(), await storePhotos(all))),
    onSuccess: onDone ?? dialog.onClose,
  });
  return <FormDialog {...dialog} change={change} onSubmit={(...form) => change.mutate(form)} />;
}

type Opener = Pick<ComponentProps<typeof Button>, 'look' | 'icon'> & { label: string };
type DialogButtonProps = Opener & { dialog(close: () => void): ReactNode };

/** A button and the dialog that it opens. Viewers, who can change nothing, do not see it. */
export function DialogButton({ label, dialog, ...look }: DialogButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!useMay('supervisor')) return null;
  return (
    <>
      <Button {...look} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {/* In the body, so that it takes no style from the row or card that holds the button. */}
      {isOpen &&
        createPortal(
          dialog(() => setOpen(false)),
          document.body,
        )}
    </>
  );
}

interface ActionButtonProps<E extends Endpoint>
  extends Opener,
    Omit<ActionProps<E>, 'title' | 'onClose'> {
  /** The name of what it acts on. The dialog is then titled with it, and confirms with `label`. */
  subject?: string;
}

/** A button that opens an `ActionDialog`. */
export function ActionButton<E extends Endpoint>(props: ActionButtonProps<E>): ReactNode {
  const { label, look, icon, subject, ...action } = props;
  const words = subject ? { title: `${label} · ${subject}`, submitLabel: label } : { title: label };
  return (
    <DialogButton
      {...{ label, look, icon }}
      dialog={(close) => <ActionDialog {...words} {...action} onClose={close} />}
    />
  );
}
