import { type ReactNode, useState } from 'react';
import { fileRejected, MAX_FILINGS } from '../../../shared/answers/api.ts';
import { getChecklistVersion, listChecklists } from '../../../shared/checklists/api.ts';
import { type Check, checkName } from '../../../shared/checklists/checklist.ts';
import { fits } from '../../../shared/checklists/value.ts';
import type { SyncRequest } from '../../../shared/protocol/request.ts';
import type { Receipt } from '../../../shared/sync/receipt.ts';
import { call } from '../../api/call.ts';
import { useValueText } from '../../ui/answer-text.ts';
import { Select } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi, useChange, useSite } from '../api.ts';
import { type Fields, FormDialog } from '../shell/form.tsx';
import { Loaded } from '../shell/loaded.tsx';

export interface Fileable {
  confirm: SyncRequest<'confirm'>;
  sender: string;
  sameCheck: Check | undefined;
}

function CheckSelect({ checklistId, item }: { checklistId: string; item: Fileable }): ReactNode {
  const t = useWords();
  const query = useApi(getChecklistVersion, { params: { checklistId } }, { still: true });
  const sections = (query.data?.sections ?? [])
    .map((section) => ({
      ...section,
      checks: section.checks.filter((check) => fits(check, item.confirm.body.value)),
    }))
    .filter(({ checks }) => checks.length > 0);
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
          {sections.map(({ id, title, checks }) => (
            <optgroup key={id} label={title}>
              {checks.map((check) => (
                <option key={check.id} value={check.id}>
                  {checkName(check)}
                </option>
              ))}
            </optgroup>
          ))}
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
              {checklists.map(({ id, title }) => (
                <option key={id} value={id}>
                  {title}
                </option>
              ))}
            </Select>
          )}
          {checklistId && <CheckSelect key={checklistId} {...{ checklistId, item }} />}
        </>
      )}
    </Loaded>
  );
}

interface FileDialogProps {
  /** One alone can go to any check. Several go each to their own. */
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
