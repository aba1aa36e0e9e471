import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import { Input } from '../../ui/field.tsx';
import { Empty } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useMirror } from '../context.ts';
import { Page } from '../shell/page.tsx';
import ScanButton from '../tags/scan-button.tsx';
import { EquipmentList } from './equipment-list.tsx';
import { searchEquipment, sortedEquipment } from './search.ts';
import { viewEquipment } from './view.ts';

/** The top of the tree, or what a search finds anywhere in it. */
export default function EquipmentScreen(): ReactNode {
  const t = useWords();
  const mirror = useMirror();
  // In the address, so that it is still there on the way back from a machine.
  const [query, setQuery] = useSearchParams();
  const typed = query.get('search') ?? '';
  const register = viewEquipment(mirror);
  const found = searchEquipment(mirror, t.language, typed);
  const entries =
    found ?? sortedEquipment(mirror, t.language).filter(({ parentId }) => !register.get(parentId));
  return (
    <Page title={t('machine.title')} back="/" actions={<ScanButton />}>
      <Input
        type="search"
        label={t('machine.search')}
        maxLength={100}
        defaultValue={typed}
        onChange={({ target }) => setQuery({ search: target.value }, { replace: true })}
      />
      {entries.length > 0 && <EquipmentList key={typed} entries={entries} />}
      {found?.length === 0 && <p role="status">{t('machine.noMatch')}</p>}
      {!found && entries.length === 0 && (
        <Empty title={t('home.noChecklists')}>{t('home.noChecklistsAdvice')}</Empty>
      )}
    </Page>
  );
}
