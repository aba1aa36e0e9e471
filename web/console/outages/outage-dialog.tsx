import { type ReactNode, useState } from 'react';
import { Temporal } from 'temporal-polyfill';
import type { Checklist } from '../../../shared/checklists/api.ts';
import { checkName, type Section } from '../../../shared/checklists/checklist.ts';
import { startOutage } from '../../../shared/outages/api.ts';
import { Input, Select, Tick } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { useAction, useSite } from '../api.ts';
import { useVersion } from '../checklists/queries.ts';
import { type Fields, FormDialog } from '../shell/form.tsx';
import { Failure } from '../shell/loaded.tsx';
import '../checklists/checklists.css';

function Extent({ section }: { section: Section }): ReactNode {
  const t = useWords();
  const [isWhole, setWhole] = useState(true);
  const [tickedCount, setTickedCount] = useState(0);
  return (
    <fieldset className="field-group">
      <legend>{t('outages.what')}</legend>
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
        section.checks.map((check, index) => (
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
    </fieldset>
  );
}

export function OutageDialog({
  checklists,
  onClose,
}: {
  checklists: Checklist[];
  onClose(): void;
}): ReactNode {
  const t = useWords();
  const { timeZone } = useSite();
  const start = useAction(startOutage);
  const [checklistId, setChecklistId] = useState(checklists[0]?.id ?? '');
  const [sectionId, setSectionId] = useState('');
  const latestVersion = checklists.find(({ id }) => id === checklistId)?.latestVersion;
  const version = useVersion(checklistId, latestVersion);
  const section = version.data?.sections.find(({ id }) => id === sectionId);

  function submit(field: Fields, all: FormData): void {
    const nextDay = Temporal.PlainDate.from(field('lastDay')).add({ days: 1 });
    const checkIds = all.getAll('checkId').map(String);
    const body = {
      checklistId,
      sectionId,
      checkIds: checkIds.length > 0 ? checkIds : undefined,
      reason: field('reason'),
      untilMs: nextDay.toZonedDateTime(timeZone).epochMilliseconds,
    };
    start.mutate({ body }, { onSuccess: onClose });
  }

  return (
    <FormDialog
      title={t('outages.take')}
      submitLabel={t('outages.take')}
      change={start}
      onSubmit={submit}
      onClose={onClose}
    >
      <Select
        label={t('term.checklist')}
        value={checklistId}
        onChange={(event) => setChecklistId(event.target.value)}
      >
        {checklists.map(({ id, title }) => (
          <option key={id} value={id}>
            {title}
          </option>
        ))}
      </Select>
      <Failure error={version.error} />
      <Select
        label={t('term.section')}
        required
        value={section?.id ?? ''}
        onChange={(event) => setSectionId(event.target.value)}
      >
        <option value="" />
        {version.data?.sections.map(({ id, title }) => (
          <option key={id} value={id}>
            {title}
          </option>
        ))}
      </Select>
      {section && <Extent key={section.id} section={section} />}
      <Input label={t('term.reason')} name="reason" required maxLength={500} pattern=".*\S.*" />
      <Input
        label={t('outages.lastDay')}
        hint={t('outages.lastDayHint', { timeZone })}
        name="lastDay"
        type="date"
        required
        min={Temporal.Now.plainDateISO(timeZone).toString()}
        max="9999-12-30"
      />
    </FormDialog>
  );
}
