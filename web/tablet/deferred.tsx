import { type ComponentType, lazy, type ReactNode, Suspense, useDeferredValue } from 'react';
import { withWords } from '../ui/words.ts';

/** As React's `lazy`, which a tablet must not use directly, since the words come on demand too. */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  return lazy(() => withWords(load()));
}

/** A part that its screen can be drawn without. Its script is fetched once the screen is up. */
export function deferred<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  const Part = onDemand(load);
  return function Deferred(props): ReactNode {
    return <Suspense>{useDeferredValue(true, false) && <Part {...props} />}</Suspense>;
  };
}
