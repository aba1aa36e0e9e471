import type { ReactNode } from 'react';
import type { ItemOfKind } from '../../../shared/inbox/api.ts';
import { useFindingSummary } from '../../ui/findings/entry-text.tsx';
import { Line } from './line.tsx';

export function FindingRow({ item }: { item: ItemOfKind<'finding'> }): ReactNode {
  const { finding } = item;
  return (
    <Line
      item={item}
      title={finding.title}
      href={`/findings/${finding.id}`}
      details={[useFindingSummary()(finding)]}
    />
  );
}
