import type { ReactNode } from 'react';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { spellingsOf } from '../../../shared/checks/typed-number.ts';
import { namedBy } from '../../../shared/equipment/entries.ts';
import type { Equipment } from '../../../shared/equipment/equipment.ts';
import type { Register } from '../../../shared/equipment/register.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { useRecord } from '../context.ts';
import type { ReadingInHand } from '../rounds/reading-entry.ts';
import { useController, useTabletAnswers } from '../rounds/round-context.ts';
import { useSignal } from '../signal.ts';
import type { Saved } from '../use-saving.tsx';
import { isReading, placesOfTag } from './in-round.ts';
import { Scanner } from './scanner.tsx';

/** In a round, a tag leads to its machine's checks, and the scan is recorded on their section. */
export function RoundScanner(): ReactNode {
  const t = useWords();
  const record = useRecord();
  const { ref } = useTabletAnswers();
  const { dialog, places, hand, entry, goToFirstOf } = useController();
  const readingInHand = (): ReadingInHand | undefined =>
    hand.get()?.step === 'answer' ? hand.get()?.reading : undefined;

  function follow(tag: string, register: Register): Promise<Saved> | undefined {
    const found = placesOfTag(register, places, tag);
    if (found.length === 0) return undefined;
    goToFirstOf(found);
    const sectionId = hand.get()?.place.section.id ?? '';
    return record([{ kind: 'scan', body: { round: ref, sectionId, tag } }]);
  }

  function atHand(register: Register): Equipment | undefined {
    const place = hand.get()?.place;
    return place && register.get(namedBy(place.section, place.check));
  }

  function asReading(digits: string, close: () => void): ReactNode {
    const inHand = readingInHand();
    if (!inHand || spellingsOf(digits).length === 0) return null;
    function enter(): void {
      close();
      entry.edit(() => digits);
      entry.enter();
    }
    return (
      <Button onClick={enter}>{t('scan.asReading', { name: checkName(inHand.check) })}</Button>
    );
  }

  return (
    <Scanner
      open={useSignal(dialog)?.tag === 'scan'}
      onOpen={() => dialog.set({ tag: 'scan' })}
      onClose={() => dialog.set(undefined)}
      isReading={(text) => isReading(text, readingInHand())}
      otherUses={asReading}
      {...{ follow, atHand }}
    />
  );
}
