import {
  type Answer,
  answerKey,
  type Confirm,
  liveConfirms,
} from '../../../../shared/answers/answer.ts';
import { checkAsAnswered, versionsIn } from '../../../../shared/answers/as-answered.ts';
import {
  type Contribution,
  contributionsOf,
  deedOf,
  ownContribution,
} from '../../../../shared/answers/contributions.ts';
import type { Check } from '../../../../shared/checklists/checklist.ts';
import { valueText } from '../../../../shared/checklists/value-text.ts';
import { INK } from './pages.ts';
import { type Pen, stampLine } from './pen.ts';

function writeEvidence({ pages, t, photos }: Pen, contribution: Contribution): void {
  const { credit, note, photos: hashes } = contribution;
  const labelled = (label: string, text: string): void =>
    pages.aside({ text: t('common.labelled', { label, text }) });
  if (credit.reason) labelled(t('pdf.correction'), credit.reason);
  if (note) labelled(t('term.note'), note);
  const jpegs = hashes.map((hash) => photos.get(hash));
  const broken = pages.photos(jpegs.filter((jpeg) => jpeg instanceof Uint8Array));
  for (const [at, jpeg] of jpegs.entries()) {
    if (jpeg instanceof Uint8Array && !broken.includes(jpeg)) continue;
    pages.aside({ text: `${t(jpeg ? 'pdf.photoLeftOut' : 'pdf.photoMissing')} (${hashes[at]})` });
  }
}

/** `valueLabel` heads one that gave a value. */
function writeContribution(
  pen: Pen,
  contribution: Contribution,
  valueLabel: string,
  ink = INK.muted,
): void {
  const deed = deedOf(contribution);
  const label = deed === 'answered' ? valueLabel : pen.t(`report.deed.${deed}`);
  pen.pages.aside({ text: stampLine(pen, label, contribution.credit), ink });
  writeEvidence(pen, contribution);
}

/** What a replaced confirm had added, less whatever of that still stands. */
function replacedPart(confirm: Confirm, standing: Contribution[]): Contribution | undefined {
  const own = ownContribution(confirm);
  const kept = standing.find(({ credit }) => credit.requestId === confirm.requestId);
  if (!kept) return own;
  const role = kept.role ? undefined : own.role;
  const note = kept.note ? undefined : own.note;
  const photos = own.photos.filter((sha256) => !kept.photos.includes(sha256));
  const credit = { ...own.credit, reason: undefined };
  return role || note || photos.length > 0 ? { credit, role, note, photos } : undefined;
}

/** Under an answer's row, which names `shownId`: who else did what to it, then what it once was. */
export function writeAnswerHistory(
  pen: Pen,
  answer: Answer,
  check: Check,
  shownId: string | undefined,
): void {
  const { t } = pen;
  const withValue = (label: string, confirm: Confirm): string =>
    t('common.aside', {
      text: label,
      aside: valueText(
        confirm.value,
        checkAsAnswered(versionsIn(pen.record), check, confirm),
        t,
        confirm.decimals,
      ),
    });

  for (const contribution of contributionsOf(answer.standing)) {
    if (contribution.credit.requestId === shownId) writeEvidence(pen, contribution);
    else writeContribution(pen, contribution, t('pdf.agreed'));
  }
  for (const conflict of answer.conflicts) {
    for (const contribution of contributionsOf([conflict]))
      writeContribution(pen, contribution, withValue(t('outcome.conflict'), conflict), INK.alarm);
  }

  const live = liveConfirms(answer);
  const standing = contributionsOf(live);
  for (const confirm of pen.history.get(answerKey(answer.roundId, answer.checkId)) ?? []) {
    const isLive = live.some(({ seq }) => seq === confirm.seq);
    const part = isLive ? undefined : replacedPart(confirm, standing);
    if (!part) continue;
    const deed = deedOf(part);
    const label =
      deed === 'answered'
        ? withValue(t('pdf.replaced'), confirm)
        : `${t('pdf.replaced')} · ${t(`report.deed.${deed}`)}`;
    pen.pages.aside({ text: stampLine(pen, label, part.credit), ink: INK.muted });
    writeEvidence(pen, part);
  }
}
