import type { ReactNode } from 'react';
import { MAX_QUANTITY } from '../../../shared/tasks/task.ts';
import { Input } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';

/** The field `quantity`. */
export function QuantityInput({ first }: { first: number }): ReactNode {
  const label = useWords()('tasks.quantity');
  return (
    <Input
      label={label}
      name="quantity"
      type="number"
      min={1}
      max={MAX_QUANTITY}
      defaultValue={first}
      required
      data-autofocus
    />
  );
}
