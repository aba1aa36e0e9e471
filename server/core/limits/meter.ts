import { Problem } from '../../../shared/api/problems.ts';
import { MAX_REQUEST_BYTES } from '../../../shared/protocol/api.ts';
import { type Buckets, createBuckets } from '../../platform/buckets.ts';
import type { Deps } from '../../platform/deps.ts';
import { noRoom, TryLater } from '../../platform/http/try-later.ts';
import type { Room } from '../../platform/room.ts';
import { ALLOWANCES, type Allowance } from './allowances.ts';
import { expectPhotos, isExpected, photosNamedIn } from './named-photos.ts';

/** A tablet or an API token. */
export interface Program {
  id: string;
  siteId: string;
}

export interface Load {
  /** Of the body, unzipped. */
  bytes: number;
  /** The hash of the photo that the body is, or is a part of. */
  photo?: string;
  requests?: unknown[];
}

/** Keeps a program that is stuck in a loop from filling the disk. Both throw if it has to wait. */
export interface Meter {
  /** Counts a call, before its body is read. */
  count(program: Program): void;
  /** Lets in a call that may write. One that is refused uses up none of the allowances for bytes. */
  admit(program: Program, load: Load): Promise<void>;
}

type Amounts = Partial<Record<Allowance, number>>;

function oversizedBytes(texts: string[]): number {
  const sizes = texts.map((text) => Buffer.byteLength(text));
  return sizes.reduce((sum, size) => (size > MAX_REQUEST_BYTES ? sum + size : sum), 0);
}

function refusal(allowance: Allowance, waitMs: number): Problem {
  const seconds = Math.ceil(waitMs / 1000);
  const detail = `This is over the limit on ${ALLOWANCES[allowance].what}. Try again in ${seconds} seconds.`;
  // A tablet waits out a 429 with all its work. After a 413 it finds the culprit and sends the rest.
  if (allowance === 'oversized') return new Problem('too_large', detail);
  return new TryLater('too_many_attempts', seconds, detail);
}

/** It counts in this process's memory, which costs a call nothing and works on a full disk. */
export function createMeter(
  { db, logger }: Pick<Deps, 'db' | 'logger'>,
  room: Room,
  nowMs = (): number => performance.now(),
): Meter {
  const buckets = Object.entries(ALLOWANCES).map(
    ([name, rate]) => [name, createBuckets(rate, nowMs)] as [Allowance, Buckets],
  );
  const warnings = createBuckets({ atOnce: 1, perHour: 6 }, nowMs);

  function spend({ id, siteId }: Program, amounts: Amounts): void {
    for (const [allowance, bucket] of buckets) {
      const waitMs = bucket.waitMs(id, amounts[allowance] ?? 0);
      if (waitMs === 0) continue;
      if (warnings.waitMs(id, 1) === 0) {
        warnings.take(id, 1);
        logger.warn({ siteId, callerId: id, allowance }, 'a tablet or token is over its limit');
      }
      throw refusal(allowance, waitMs);
    }
    for (const [allowance, bucket] of buckets) bucket.take(id, amounts[allowance] ?? 0);
  }

  return {
    count: (program) => spend(program, { calls: 1 }),
    async admit(program, { bytes, photo, requests = [] }) {
      if (await room.isFull()) throw noRoom();
      if (photo) {
        const isNamed = await isExpected(db, program.siteId, photo);
        return spend(program, { photos: bytes, unnamedPhotos: isNamed ? 0 : bytes });
      }
      const texts = requests.map((request) => JSON.stringify(request));
      spend(program, { data: bytes, oversized: oversizedBytes(texts) });
      await expectPhotos(db, program.siteId, texts.flatMap(photosNamedIn));
    },
  };
}
