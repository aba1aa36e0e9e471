import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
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
import { Input } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi, useSite } from '../api.ts';
import { Form } from '../shell/form.tsx';
import { Heading } from '../shell/heading.tsx';
import { Failure, Loaded } from '../shell/loaded.tsx';
import { ChooseButton, ChooseFile, READ_TIMEOUT_MS, takesDrops } from './choose-file.tsx';
import { PasteBox } from './paste.tsx';
import { recallImport, withWorkOn } from './recall-import.ts';
import { refusalText } from './refusal-text.ts';
import { Review } from './review.tsx';
import { importKey, useKeptImport } from './use-kept-import.ts';
import './import.css';

const MENDED_BY_ONE_SHEET: RefusalCode[] = ['too-many-rows', 'no-such-sheet'];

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
  const { open, setOpen, setSettlements, history, drop, isKept } = useKeptImport(
    importKey(siteId, search),
  );
  const read = useMutation({
    async mutationFn(wanted: Wanted) {
      const result = await readSheet(siteId, wanted);
      const { sheets, mapping: guess } = result;
      if (sheets && guess) {
        const file = { fileName: wanted.file.name, sheets, guess };
        const next = await recallImport(siteId, file, search.get('checklist') ?? undefined);
        setOpen((old) => withWorkOn(old, next));
      }
      return result;
    },
  });
  const { data: result, variables: wanted } = read;
  // A refusal that comes with its sheets is mended in the grid.
  const refused = result?.outcome === 'refused' && !result.sheets ? result : undefined;
  const choose = (file: File | undefined): void => file && read.mutate({ file });

  return (
    <>
      <Heading title={t('checklists.import')} lead={open ? open.fileName : t('import.lead')}>
        {open && (
          <>
            <PasteBox onPaste={choose} />
            <ChooseButton isAnother onChoose={choose} />
            <Button
              onClick={() => {
                drop();
                read.reset();
              }}
            >
              {t('import.discard')}
            </Button>
          </>
        )}
      </Heading>
      {read.isPending && (
        <output className="row">
          <progress aria-hidden /> {t('import.reading', { name: wanted?.file.name })}
        </output>
      )}
      <Failure error={read.error} />
      {wanted && refused && (
        <Notice tone="alarm">
          {t('common.labelled', { label: wanted.file.name, text: refusalText(t, refused) })}
        </Notice>
      )}
      {wanted && refused && MENDED_BY_ONE_SHEET.includes(refused.code) && (
        <Form
          submitLabel={t('import.readSheet')}
          change={read}
          onSubmit={(field) => read.mutate({ ...wanted, sheet: field('sheet') })}
        >
          <Input label={t('import.sheetName')} name="sheet" required />
        </Form>
      )}
      {!open && (
        <ChooseFile prompt={t('import.drop', { fileMb: MAX_FILE_MB })} onChoose={choose}>
          <PasteBox onPaste={choose} />
        </ChooseFile>
      )}
      {open && !read.isPending && (
        <Loaded query={checklists}>
          {(all) => (
            <div className="stack import-open" {...takesDrops(choose)}>
              {!isKept && <Notice tone="warn">{t('import.notKept')}</Notice>}
              <Review
                key={open.id}
                {...{ open, history, setSettlements }}
                checklists={all}
                onReopen={(next) => setOpen(() => next)}
                onDone={drop}
              />
            </div>
          )}
        </Loaded>
      )}
    </>
  );
}
