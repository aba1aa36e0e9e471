import { type ComponentType, type ReactNode, Suspense, use } from 'react';
import { withWords } from '../../ui/words.ts';

const fetchers: (() => Promise<unknown>)[] = [];

/**
 * A screen that a round can be drawn without, but that nobody should wait for. Once fetched, it is
 * drawn in the same frame as it is asked for, which `lazy` never does the first time.
 */
export function aroundRounds<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  let loaded: ComponentType<Props> | undefined;
  let loading: Promise<ComponentType<Props>> | undefined;
  function fetchOnce(): Promise<ComponentType<Props>> {
    loading ??= withWords(load()).then((screen) => {
      loaded = screen;
      return screen;
    });
    return loading;
  }
  fetchers.push(fetchOnce);

  function Fetched(props: Props): ReactNode {
    const Screen = loaded ?? use(fetchOnce());
    return <Screen {...props} />;
  }
  return (props) => (
    <Suspense>
      <Fetched {...props} />
    </Suspense>
  );
}

/** A failure is left for the screen itself to report, if it is ever shown. */
export async function fetchScreensAroundRounds(): Promise<void> {
  await Promise.allSettled(fetchers.map((fetchOnce) => fetchOnce()));
}
