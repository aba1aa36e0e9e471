import { type ReactNode, useState } from 'react';
import { isInUse } from '../../../shared/documents/document.ts';
import { listingOf } from '../../../shared/documents/library.ts';
import { byTitle } from '../../../shared/names.ts';
import { searchFor, searchText } from '../../../shared/searchable.ts';
import { Button } from '../../ui/button.tsx';
import { Input } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { useSelected } from '../context.ts';
import { Page } from '../shell/page.tsx';
import { DocumentList } from './document-list.tsx';
import HeldSummary from './held-summary.tsx';

const STEP = 20;

export default function DocumentsScreen(): ReactNode {
  const t = useWords();
  const [search, setSearch] = useState('');
  const [shown, setShown] = useState(STEP);
  const documents = useSelected((mirror) => mirror.rows('document')).filter(isInUse);
  const matches = searchFor(search);
  const found = documents.filter(({ names }) => matches(searchText(names))).sort(byTitle);
  return (
    <Page title={t('checklist.field.documents')} back="/">
      <HeldSummary />
      {documents.length > STEP && (
        <Input
          label={t('common.search')}
          type="search"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      )}
      <div className="stack">
        <DocumentList listings={found.slice(0, shown).map(listingOf)} />
        {found.length > shown && (
          <Button onClick={() => setShown(shown + STEP)}>{t('common.more')}</Button>
        )}
      </div>
    </Page>
  );
}
