import type { ReactNode } from 'react';
import { type Device, revokeDevice, updateDevice } from '../../../shared/devices/api.ts';
import { useWords } from '../../ui/words.ts';
import { useAction } from '../api.ts';
import { type Fields, FormDialog, NameInput } from '../shell/form.tsx';

export interface TabletEdit {
  device: Device;
  edit: 'rename' | 'park' | 'unpark' | 'revoke';
}

export function EditTablet({ device, edit, onClose }: TabletEdit & { onClose(): void }): ReactNode {
  const t = useWords();
  const update = useAction(updateDevice);
  const revoke = useAction(revokeDevice);
  function submit(field: Fields): void {
    const params = { deviceId: device.id };
    const body =
      edit === 'rename'
        ? { name: field('name').trim(), parked: device.parked }
        : { name: device.name, parked: edit === 'park' };
    if (edit === 'revoke') revoke.mutate({ params }, { onSuccess: onClose });
    else update.mutate({ params, body }, { onSuccess: onClose });
  }
  return (
    <FormDialog
      title={`${t(`tablets.edit.${edit}`)} · ${device.name}`}
      submitLabel={t(`tablets.edit.${edit}`)}
      danger={edit === 'revoke'}
      change={edit === 'revoke' ? revoke : update}
      onSubmit={submit}
      onClose={onClose}
    >
      {edit === 'rename' ? (
        <NameInput label={t('term.name')} current={device.name} />
      ) : (
        <p>{t(`tablets.effect.${edit}`)}</p>
      )}
    </FormDialog>
  );
}
