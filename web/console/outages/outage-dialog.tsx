import { type ReactNode, useState } from 'react';
import type { Checklist } from '../../../shared/checklists/api.ts';
import { checkName, type Section } from '../../../shared/checklists/checklist.ts';
import { isCalculated } from '../../../shared/checklists/formulas/links.ts';
import { startOutage } from '../../../shared/outages/api.ts';
import { Select, Tick } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { type Input as CallInput, useSite } from '../api.ts';
import { useVersion } from '../checklists/queries.ts';
import { ActionDialog } from '../shell/dialogs.tsx';
import { FieldGroup, type Fields } from '../shell/form.tsx';
import { Failure } from '../shell/loaded.tsx';
import { TitleOptions } from '../shell/options.tsx';
import { TermsFields, termsIn } from './terms-fields.tsx';

function Extent({ section }: { section: Section }): ReactNode {
  const t = useWords();
  const [isWhole, setWhole] = useState(true);
  const [tickedCount, setTickedCount] = useState(0);
  return (
    <FieldGroup legend={t('outages.what')}>
      <div className="row">
        {[true, false].map((whole) => (
          <Tick
            key={String(whole)}
            type="radio"
            name="extent"
            label={t(whole ? 'outages.whole' : 'outages.some')}
            checked={isWhole === whole}
            onChange={() => {
              setWhole(whole);
              setTickedCount(0);
            }}
          />
        ))}
      </div>
      {!isWhole &&
        section.checks
          .filter((check) => !isCalculated(check))
          .map((check, index) => (
            <Tick
              key={check.id}
              name="checkId"
              value={check.id}
              label={checkName(check)}
              // With none ticked, the whole section would go out of service.
              required={index === 0 && tickedCount === 0}
              onChange={({ target }) => setTickedCount(tickedCount + (target.checked ? 1 : -1))}
            />
          ))}
    </FieldGroup>
  );
}

interface OutageDialogProps {
  checklists: Checklist[];
  onClose(): void;
}

export function OutageDialog({ checklists, onClose }: OutageDialogProps): ReactNode {
  const t = useWords();
  const { timeZone } = useSite();
  const [checklistId, setChecklistId] = useState(checklists[0]?.id ?? '');
  const [sectionId, setSectionId] = useState('');
  const latestVersion = checklists.find(({ id }) => id === checklistId)?.latestVersion;
  const version = useVersion(checklistId, latestVersion);
  const section = version.data?.sections.find(({ id }) => id === sectionId);

  function inputOf(field: Fields, all: FormData): CallInput<typeof startOutage> {
    const checkIds = all.getAll('checkId').map(String);
    const body = {
      checklistId,
      sectionId,
      checkIds: checkIds.length > 0 ? checkIds : undefined,
      ...termsIn(field, timeZone),
    };
    return { body };
  }

  return (
    <ActionDialog
      title={t('outages.take')}
      submitLabel={t('outages.take')}
      endpoint={startOutage}
      inputOf={inputOf}
      onClose={onClose}
    >
      <Select
        label={t('term.checklist')}
        value={checklistId}
        onChange={(event) => setChecklistId(event.target.value)}
      >
        <TitleOptions of={checklists} />
      </Select>
      <Failure error={version.error} />
      <Select
        label={t('term.section')}
        required
        value={section?.id ?? ''}
        onChange={(event) => setSectionId(event.target.value)}
      >
        <option value="" />
        <TitleOptions of={version.data?.sections} />
      </Select>
      {section && <Extent key={section.id} section={section} />}
      <TermsFields />
    </ActionDialog>
  );
}
