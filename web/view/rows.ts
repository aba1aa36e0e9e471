import { KINDS } from '../../shared/protocol/kinds.ts';
import type { Mirror } from './mirror.ts';
import type { ListedType, RowView } from './rebase.ts';

/**
 * The rows of any type, with this tablet's unsent work. It brings in every kind, so it is for
 * screens that are loaded on demand.
 */
export function viewRows<Type extends ListedType>(mirror: Mirror, type: Type): RowView<Type>[] {
  return mirror.rebased(KINDS).list(type);
}
