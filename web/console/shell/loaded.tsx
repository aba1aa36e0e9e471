import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { problemText } from './problem-text.ts';

export function Failure({ error }: { error: unknown }): ReactNode {
  const t = useWords();
  return error ? <Notice tone="alarm">{problemText(t, error)}</Notice> : null;
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: unknown };
  children?(data: Data): ReactNode;
}

/** If a refresh fails, the old data stays under the error, so that nobody takes it for current. */
export function Loaded<Data>({ query: { data, error }, children }: LoadedProps<Data>): ReactNode {
  const t = useWords();
  return (
    <>
      <Failure error={error} />
      {data !== undefined && children?.(data)}
      {data === undefined && !error && <output className="muted">{t('common.loading')}</output>}
    </>
  );
}

export interface ListedProps<Item> {
  query: LoadedProps<Item[]>['query'] | UseInfiniteQueryResult<Item[]>;
  /** Shown in place of a list with no items. */
  empty: ReactNode;
  children(items: Item[]): ReactNode;
}

/** A list, with a button for its next page if it has one. */
export function Listed<Item>({ query, empty, children }: ListedProps<Item>): ReactNode {
  return (
    <>
      <Loaded query={query}>{(items) => (items.length === 0 ? empty : children(items))}</Loaded>
      {'hasNextPage' in query && <ShowMore query={query} />}
    </>
  );
}

export function ShowMore({ query }: { query: UseInfiniteQueryResult<unknown> }): ReactNode {
  const t = useWords();
  if (!query.hasNextPage) return null;
  return (
    <Button disabled={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
      {t('common.more')}
    </Button>
  );
}
