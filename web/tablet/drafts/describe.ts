import { checkName } from '../../../shared/checklists/checklist.ts';
import { placesByCheck } from '../../../shared/checklists/places.ts';
import type { Words } from '../../../shared/words/words.ts';
import type { Draft } from '../../store/drafts.ts';
import type { Mirror } from '../../view/mirror.ts';
import { viewRegister } from '../../view/register.ts';
import { viewRounds } from '../../view/rounds.ts';
import { shownFinding } from '../findings/shown-finding.ts';
import { viewFindings } from '../findings/view.ts';
import { roundAddress } from '../rounds/address.ts';
import { shownVersion } from '../shown-version.ts';
import { photosOf, wordsOf } from './drafts.ts';

export type DraftKind =
  'answer' | 'section' | 'sign' | 'report' | 'finding' | 'task' | 'logbook' | 'handover' | 'skip';

/** Where an operator left something unsaved, for a list that leads back to it. */
export interface Unsaved {
  kind: DraftKind;
  /** The drafts that make it up. */
  names: string[];
  /** The check, section or finding that it is about, if this tablet still knows it. */
  subject?: string;
  address?: string;
  inRound?: { roundId: string; checkId?: string; sectionId?: string };
  words: string;
  photoCount: number;
}

type Whereabouts = Pick<Unsaved, 'kind' | 'subject' | 'address' | 'inRound'>;

function inRound(mirror: Mirror, t: Words, draft: Draft, roundId: string, id: string): Whereabouts {
  // Until something in it is saved, a round exists only in the address of its drafts.
  const round = viewRounds(mirror).get(roundId);
  const address = round ? roundAddress(round) : draft.address;
  const checklistId = address?.split('/')[2] ?? '';
  const checklist = shownVersion(mirror, t.language, checklistId, round?.checklistVersions[0]);
  if (id === 'sign')
    return { kind: 'sign', subject: checklist?.title, address, inRound: { roundId } };

  const section = checklist?.sections.find((each) => each.id === id);
  if (section) {
    const place = { roundId, sectionId: id, checkId: section.checks[0]?.id };
    return { kind: 'section', subject: section.title, address, inRound: place };
  }
  const check = checklist && placesByCheck(checklist).get(id)?.check;
  const subject = check && checkName(check);
  return { kind: 'answer', subject, address, inRound: { roundId, checkId: id } };
}

/** `id` is the finding's own, or its check's. */
function onFinding(mirror: Mirror, t: Words, kind: DraftKind, id: string): Whereabouts {
  const { byId, named } = viewFindings(mirror);
  const onCheck = [...byId.values()].filter(({ check }) => check?.checkId === id);
  const finding = named(id) ?? onCheck.find(({ closed }) => !closed) ?? onCheck.at(-1);
  return {
    kind,
    subject: finding && shownFinding(mirror, t, finding).title,
    address: finding && `/findings/${finding.id}`,
  };
}

/** A finding's report is two drafts. */
function formOf({ name }: Draft): string {
  return name.replace(/report\/note$/, 'report');
}

function whereabouts(mirror: Mirror, t: Words, draft: Draft): Whereabouts {
  const [first = '', id = ''] = draft.name.split('/');
  switch (first) {
    case 'report':
    case 'handover':
      return { kind: first, address: `/${first}` };
    case 'logbook':
      return { kind: first, address: `/${draft.name}` };
    case 'equipment': {
      const address = `/${formOf(draft)}`;
      const subject = viewRegister(mirror).get(id)?.name;
      return { kind: address.endsWith('/report') ? 'report' : 'logbook', subject, address };
    }
    case 'skip':
      return { kind: 'skip' };
    case 'comment':
    case 'close':
    case 'reopen':
      return onFinding(mirror, t, 'finding', id);
    case 'task':
      return onFinding(mirror, t, 'task', id);
    case 'candidate':
    case 'candidates':
    case 'taskNote':
      return { kind: 'task', address: `/tasks/${id}` };
    default:
      return inRound(mirror, t, draft, first, id);
  }
}

/** One operator's drafts, with the two that make up a finding's report as one. */
export function describeDrafts(mirror: Mirror, t: Words, drafts: Draft[]): Unsaved[] {
  const groups = new Map<string, [Draft, ...Draft[]]>();
  for (const draft of drafts) {
    const form = formOf(draft);
    groups.set(form, [draft, ...(groups.get(form) ?? [])]);
  }
  return Array.from(groups.values(), (group) => ({
    ...whereabouts(mirror, t, group[0]),
    names: group.map(({ name }) => name),
    words: group.flatMap(({ fields }) => wordsOf(fields)).join(' · '),
    photoCount: group.flatMap(({ fields }) => photosOf(fields)).length,
  }));
}
