import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'wouter';
import { listChecklists } from '../../../shared/checklists/api.ts';
import { importSheet } from '../../../shared/import/api.ts';
import {
  type ImportResult,
  MAX_FILE_MB,
  type RefusalCode,
  refusal,
} from '../../../shared/import/refusal.ts';
import { call } from '../../api/call.ts';
import { Button } from '../../ui/button.tsx';
import { Input, Select } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi, useSite } from '../api.ts';
import { Form } from '../shell/form.tsx';
import { Heading } from '../shell/heading.tsx';
import { Failure, Loaded } from '../shell/loaded.tsx';
import { Options } from '../shell/options.tsx';
import { ChooseFile, READ_TIMEOUT_MS } from './choose-file.tsx';
import { refusalText } from './refusal-text.ts';
import { Review } from './review.tsx';
import { importKey, useKeptImport } from './use-kept-import.ts';
import './import.css';

const MENDED_BY_ONE_SHEET: RefusalCode[] = ['too-many-rows', 'too-many-checks', 'no-such-sheet'];

interface Wanted {
  file: File;
  sheet?: string;
}

async function readSheet(siteId: string, { file, sheet }: Wanted): Promise<ImportResult> {
  if (file.size > importSheet.maxBodyBytes) return refusal('too-large');
  return call(importSheet, {
    params: { siteId },
    query: { fileName: file.name, sheet },
    body: new Uint8Array(await file.arrayBuffer()),
    timeoutMs: READ_TIMEOUT_MS,
  });
}

export default function ImportPage(): ReactNode {
  const t = useWords();
  const siteId = useSite().id;
  const checklists = useApi(listChecklists);
  const [search] = useSearchParams();
  const { open, setOpen, drop, isKept } = useKeptImport(importKey(siteId, search));
  const read = useMutation({
    mutationFn: (wanted: Wanted) => readSheet(siteId, wanted),
    onSuccess(result, { file: { name: fileName } }) {
      if (result.outcome === 'refused') return;
      const { draft } = result;
      setOpen((old) => ({
        fileName,
        draft,
        settlements: old?.fileName === fileName ? old.settlements : {},
      }));
    },
  });
  const [sheets, setSheets] = useState<string[]>([]);
  const { data: result, variables: wanted } = read;
  const fileName = wanted?.file.name ?? open?.fileName;
  const isCurrent = read.isIdle || result?.outcome === 'drafted';

  function choose(file: File | undefined): void {
    if (!file) return;
    setSheets([]);
    read.mutate(
      { file },
      {
        onSuccess: (whole) => {
          if (whole.outcome === 'refused') return;
          setSheets([...new Set(whole.draft.rows.map(({ sheet }) => sheet))]);
        },
      },
    );
  }

  return (
    <>
      <Heading title={t('checklists.import')} lead={t('import.lead')}>
        {open && isCurrent && (
          <Button
            onClick={() => {
              drop();
              read.reset();
            }}
          >
            {t('import.discard')}
          </Button>
        )}
      </Heading>
      <ChooseFile
        fileName={fileName}
        prompt={t('import.drop', { fileMb: MAX_FILE_MB })}
        onChoose={choose}
      >
        {wanted && sheets.length > 1 && (
          <Select
            label={t('import.sheet')}
            value={wanted.sheet ?? ''}
            onChange={({ target }) => read.mutate({ ...wanted, sheet: target.value || undefined })}
          >
            <option value="">{t('import.allSheets')}</option>
            <Options of={sheets} text={(sheet) => sheet} />
          </Select>
        )}
      </ChooseFile>
      {read.isPending && (
        <output className="row">
          <progress aria-hidden /> {t('import.reading', { name: fileName })}
        </output>
      )}
      <Failure error={read.error} />
      {result?.outcome === 'refused' && <Notice tone="alarm">{refusalText(t, result)}</Notice>}
      {wanted && result?.outcome === 'refused' && MENDED_BY_ONE_SHEET.includes(result.code) && (
        <Form
          submitLabel={t('import.readSheet')}
          change={read}
          onSubmit={(field) => read.mutate({ ...wanted, sheet: field('sheet') })}
        >
          <Input label={t('import.sheetName')} name="sheet" required />
        </Form>
      )}
      {!isKept && <Notice tone="warn">{t('import.notKept')}</Notice>}
      {open && isCurrent && (
        <Loaded query={checklists}>
          {(all) => (
            <Review
              key={open.draft.sections[0]?.id}
              draft={open.draft}
              settlements={open.settlements}
              setSettlements={(change) =>
                setOpen((old) => old && { ...old, settlements: change(old.settlements) })
              }
              checklists={all}
              onDone={drop}
            />
          )}
        </Loaded>
      )}
    </>
  );
}
