import type { ReactNode } from 'react';
import type { ItemOfKind } from '../../../shared/inbox/api.ts';
import { noticePath } from '../../../shared/notices/notice.ts';
import { Line } from './line.tsx';

export function NoticeRow({ item }: { item: ItemOfKind<'notice'> }): ReactNode {
  const { title, place, byName, text, photos } = item.notice;
  return (
    <Line
      {...{ item, title, photos }}
      href={noticePath(item.notice)}
      details={[place, byName]}
      quote={text}
    />
  );
}
