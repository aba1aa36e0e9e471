// Vitest's set-up file: the clock starts at the same time in every run, and goes on from there.
import { types } from 'node:util';

/** A Wednesday in mid-month, far from midnight in UTC and in Shanghai, and from summer time. */
const START_MS = Date.parse('2027-01-13T02:20Z');

if (!types.isProxy(Date)) {
  Date.now = () => START_MS + Math.floor(performance.now());
  globalThis.Date = new Proxy(Date, {
    construct: (real, args, subclass) =>
      Reflect.construct(real, args.length > 0 ? args : [real.now()], subclass),
  });
}
