import { useEffect, useState } from 'react';
import { documentStore, type Held } from '../../store/documents.ts';
import { useRuntime } from '../context.ts';

/** Undefined until it has been read. */
export function useHeld(files = documentStore): Held | undefined {
  const { activity } = useRuntime();
  const [held, setHeld] = useState<Held>();
  useEffect(() => {
    const read = (): void => void files.held().then(setHeld, () => setHeld(new Map()));
    read();
    // Another tab may be the one that fetches, so it is read again with each drain.
    const stops = [files.onChange(read), activity.subscribe(read)];
    return () => {
      for (const stop of stops) stop();
    };
  }, [activity, files]);
  return held;
}
