import { type ReactNode, useState } from 'react';
import { fileRejected, MAX_FILINGS } from '../../../shared/answers/api.ts';
import { listChecklists } from '../../../shared/checklists/api.ts';
import type { Check } from '../../../shared/checklists/checklist.ts';
import { fits } from '../../../shared/checklists/value.ts';
import type { SyncRequest } from '../../../shared/protocol/request.ts';
import type { Receipt } from '../../../shared/sync/receipt.ts';
import { call } from '../../api/call.ts';
import { useValueText } from '../../ui/answer-text.ts';
import { Select } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi, useChange, useSite } from '../api.ts';
import { CheckOptions, sectionsWith } from '../checklists/check-options.tsx';
import { useLatestVersion } from '../checklists/queries.ts';
import { type Fields, FormDialog } from '../shell/form.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { TitleOptions } from '../shell/options.tsx';

export interface Fileable {
  confirm: SyncRequest<'confirm'>;
  sender: string;
  sameCheck: Check | undefined;
}

function CheckSelect({ checklistId, item }: { checklistId: string; item: Fileable }): ReactNode {
  const t = useWords();
  const query = useLatestVersion(checklistId);
  const { value } = item.confirm.body;
  const sections = sectionsWith(query.data?.sections ?? [], (check) => fits(check, value));
  const hint = sections.length === 0 ? t('rejected.noneFits') : undefined;
  return (
    <Loaded query={query}>
      {() => (
        <Select
          label={t('term.check')}
          hint={hint}
          name="checkId"
          required
          defaultValue={item.sameCheck?.id}
        >
          <option value="">{t('rejected.pick')}</option>
          <CheckOptions sections={sections} />
        </Select>
      )}
    </Loaded>
  );
}

/** The fields `checkId` and, where the whole checklist was lost, `checklistId`. */
function CheckPicker({ item }: { item: Fileable }): ReactNode {
  const t = useWords();
  const query = useApi(listChecklists, {}, { still: true });
  const [picked, setPicked] = useState('');
  const own = query.data?.find(({ id }) => id === item.confirm.body.round.checklistId);
  const checklistId = own?.id ?? picked;
  return (
    <Loaded query={query}>
      {(checklists) => (
        <>
          {!own && (
            <Select
              label={t('term.checklist')}
              name="checklistId"
              required
              onChange={(event) => setPicked(event.target.value)}
            >
              <option value="">{t('rejected.pick')}</option>
              <TitleOptions of={checklists} />
            </Select>
          )}
          {checklistId && <CheckSelect key={checklistId} {...{ checklistId, item }} />}
        </>
      )}
    </Loaded>
  );
}

interface FileDialogProps {
  /** A single answer can be put under any check. Of several, each goes to the check it names. */
  items: Fileable[];
  onFiled(receipts: Receipt[]): void;
  onClose(): void;
}

export function FileDialog({ items, onFiled, onClose }: FileDialogProps): ReactNode {
  const t = useWords();
  const valueText = useValueText();
  const params = { siteId: useSite().id };
  const change = useChange(async (field: Fields) => {
    const all = items.map(({ confirm: { requestId, body }, sender }) => ({
      requestId,
      checklistId: field('checklistId') || body.round.checklistId,
      checkId: field('checkId') || body.checkId,
      reason: t('rejected.reason', { id: requestId, sender }),
    }));
    const receipts: Receipt[] = [];
    for (let start = 0; start < all.length; start += MAX_FILINGS) {
      const filings = all.slice(start, start + MAX_FILINGS);
      receipts.push(...(await call(fileRejected, { params, body: { filings } })).receipts);
    }
    return receipts;
  });
  const only = items.length === 1 ? items[0] : undefined;
  return (
    <FormDialog
      title={t('rejected.fileTitle', { count: items.length })}
      submitLabel={t('rejected.file')}
      change={change}
      onSubmit={(field) => change.mutate(field, { onSuccess: onFiled })}
      onClose={onClose}
    >
      <p>{t('rejected.fileLead')}</p>
      {only && (
        <>
          <strong className="typed">{valueText(only.confirm.body.value, only.sameCheck)}</strong>
          <CheckPicker item={only} />
        </>
      )}
    </FormDialog>
  );
}
