import { Layers } from 'lucide-react';
import {
  type CSSProperties,
  memo,
  type ReactNode,
  useContext,
  useDeferredValue,
  useMemo,
  useRef,
} from 'react';
import type { Section } from '../../../shared/checklists/checklist.ts';
import { whereOf } from '../../../shared/checklists/told-apart.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { CheckLine } from './check-line.tsx';
import { TabletPartsContext, useController } from './round-context.ts';
import { type Row, rowsBySection } from './rows.ts';
import { useCounts } from './use-progress.ts';
import { useSteadyScroll } from './use-steady-scroll.ts';

/** Enough checks either side of the one in hand to fill a screen. */
const FIRST_PAINT_CHECKS = 15;

function CheckRow({ row: { places } }: { row: Row }): ReactNode {
  const [first] = places;
  if (places.length === 1) {
    return (
      <div className="check-row">
        <CheckLine place={first} isPart={false} />
      </div>
    );
  }
  const locations = new Set(places.flatMap((place) => whereOf(place) || []));
  return (
    <div className="check-row shared">
      <div className="check-name">
        <strong>{first.check.label}</strong>
        <span className="muted">{[...locations].join(' · ')}</span>
      </div>
      <div className="check-parts">
        {places.map((place) => (
          <CheckLine key={place.check.id} place={place} isPart />
        ))}
      </div>
    </div>
  );
}

const SectionHead = memo(function SectionHead({ section }: { section: Section }): ReactNode {
  const t = useWords();
  const { dialog } = useController();
  const parts = useContext(TabletPartsContext);
  const { answered, asked } = useCounts([section]);
  return (
    <div className="section-head stack tight">
      <div className="row">
        <h2 className="grow">{section.title}</h2>
        <span className="section-count muted">{asked > 0 && `${answered} / ${asked}`}</span>
        <Button icon={Layers} onClick={() => dialog.set({ tag: 'section', section })}>
          <span>{t('round.wholeSection')}</span>
        </Button>
      </div>
      {section.instructions && <p className="typed">{section.instructions}</p>}
      {parts && <parts.SectionEntries section={section} />}
    </div>
  );
});

/** The whole round as one list. The checks around the one in hand are drawn first. */
export function CheckList(): ReactNode {
  const { places, hand } = useController();
  const sections = useMemo(() => [...rowsBySection(places)], [places]);
  const whole = useDeferredValue(true, false);
  const list = useRef<HTMLDivElement>(null);
  useSteadyScroll(list, hand);

  const held = hand.get()?.place;
  const middle = held ? places.indexOf(held) : 0;
  const isDrawn = ({ index }: Row): boolean =>
    whole || Math.abs(index - middle) <= FIRST_PAINT_CHECKS;

  return (
    <div ref={list} className="check-list" aria-busy={!whole}>
      <div>
        {sections.map(
          ([section, rows]) =>
            rows.some(isDrawn) && (
              <section
                key={section.id}
                data-section={section.id}
                style={{ '--rows': rows.length } as CSSProperties}
              >
                <SectionHead section={section} />
                {rows.filter(isDrawn).map((row) => (
                  <CheckRow key={row.index} row={row} />
                ))}
              </section>
            ),
        )}
      </div>
    </div>
  );
}
