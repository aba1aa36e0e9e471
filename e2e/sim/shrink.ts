import type { Choices, Trace } from './trace.ts';

const ESSENTIAL = ['action', 'tablet'];

function keepOnly(choices: Choices, isKept: (name: string) => boolean): Choices {
  const kept = Object.entries(choices).filter(([name]) => ESSENTIAL.includes(name) || isKept(name));
  return Object.fromEntries(kept);
}

/** Takes actions and choices out of a trace, for as long as it still fails. */
export async function shrink(
  failing: Trace,
  stillFails: (trace: Trace) => Promise<boolean>,
): Promise<Trace> {
  let trace = failing;
  async function attempt(change: Partial<Trace>): Promise<void> {
    const smaller = { ...trace, ...change };
    if (JSON.stringify(smaller) !== JSON.stringify(trace) && (await stillFails(smaller)))
      trace = smaller;
  }

  await attempt({ ending: {} });
  for (let before: Trace | undefined; before !== trace; ) {
    before = trace;
    for (let size = trace.actions.length >> 1; size > 0; size >>= 1)
      for (let end = trace.actions.length; end >= size; end -= size)
        await attempt({ actions: trace.actions.toSpliced(end - size, size) });
    for (const name of new Set(trace.actions.flatMap(Object.keys)))
      await attempt({
        actions: trace.actions.map((each) => keepOnly(each, (key) => key !== name)),
      });
    for (const [index, action] of trace.actions.entries())
      await attempt({
        actions: trace.actions.with(
          index,
          keepOnly(action, () => false),
        ),
      });
  }
  return trace;
}
