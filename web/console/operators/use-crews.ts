import { inNaturalOrder } from '../../../shared/names.ts';
import { listOperators } from '../../../shared/operators/api.ts';
import { distinctCrews } from '../../../shared/operators/crews.ts';
import { useApi } from '../api.ts';

/** The crews that have members. */
export function useCrews(): string[] | undefined {
  const operators = useApi(listOperators).data;
  return (
    operators && distinctCrews(operators.flatMap(({ crews }) => crews ?? [])).sort(inNaturalOrder)
  );
}
