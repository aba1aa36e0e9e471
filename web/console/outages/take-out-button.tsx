import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Equipment } from '../../../shared/equipment/equipment.ts';
import { startOutage } from '../../../shared/outages/api.ts';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../api.ts';
import { ActionDialog, DialogButton } from '../shell/dialogs.tsx';
import { TermsFields, termsIn } from './terms-fields.tsx';

/** Takes a machine, and all that is in it, out of every checklist. */
export function TakeOutButton({ equipment }: { equipment: Equipment }): ReactNode {
  const t = useWords();
  const { timeZone } = useSite();
  return (
    <DialogButton
      label={t('outages.take')}
      icon={Wrench}
      dialog={(close) => (
        <ActionDialog
          title={t('outages.take')}
          submitLabel={t('outages.take')}
          endpoint={startOutage}
          inputOf={(field) => ({
            body: { equipmentId: equipment.id, ...termsIn(field, timeZone) },
          })}
          onClose={close}
        >
          <p>{t('outages.wholeMachine', { name: equipment.name })}</p>
          <TermsFields />
        </ActionDialog>
      )}
    />
  );
}
