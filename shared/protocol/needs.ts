import { roundOf, type VersionRef } from '../answers/round-ref.ts';
import { uuid } from '../text.ts';
import type { SyncRequest } from './request.ts';

// A need names something that a request cannot be judged without. While the server lacks it, the
// request gets no receipt and waits on its tablet (R4).

/** The tablet's own enrolment, which the server has lost (R6). */
export const TABLET_NEED = 'tablet';

/** More than a tablet's 35 days name. */
export const MAX_NEEDS = 1000;

export function operatorNeed(operatorId: string): string {
  return `operator/${operatorId}`;
}

export function kindNeed(kind: string): string {
  return `kind/${kind}`;
}

/** A version is known by its digest, since a restore can give its number to another (R3). */
export function versionNeed({
  checklistId,
  checklistVersion,
  checklistDigest,
}: VersionRef): string {
  return `checklistVersion/${checklistId}/${checklistDigest ?? `#${checklistVersion}`}`;
}

export interface ParsedNeed {
  key: string;
  type: string;
  id: string;
  version?: VersionRef;
}

export function parseNeed(key: string): ParsedNeed {
  const [type = '', id = '', named = ''] = key.split('/');
  if (type === 'kind') return { key, type, id: key.slice(kindNeed('').length) };
  if (type !== 'checklistVersion' || !uuid.safeParse(id).success) return { key, type, id };
  const version = named.startsWith('#')
    ? { checklistVersion: Number(named.slice(1)) }
    : { checklistVersion: 0, checklistDigest: named };
  return { key, type, id, version: { checklistId: id, ...version } };
}

export function needsOf(request: SyncRequest): string[] {
  const round = roundOf(request);
  return [
    kindNeed(request.kind),
    operatorNeed(request.operatorId ?? ''),
    ...(round ? [versionNeed(round)] : []),
  ];
}
