import type { ReactNode } from 'react';
import { Button } from '../../../ui/button.tsx';
import { PointBar } from './point-bar.tsx';
import type { Tint } from './roles.ts';

/** One thing that can be said of the selection. */
export interface Choice {
  name: string;
  isChosen?: boolean;
  /** While the grid has the focus. */
  key?: string;
  tint?: Tint;
  choose(): void;
}

export interface Bar {
  /** Names what is selected: "Rows 4–9". */
  label: string;
  isOff: boolean;
  common: Choice[];
  /** In a list, by the name of their group. */
  rare: { label: string; groups: [string, Choice[]][] };
}

export function ChoiceButton({ choice, isOff }: { choice: Choice; isOff?: boolean }): ReactNode {
  const { name, isChosen, key, tint, choose } = choice;
  return (
    <Button
      data-tint={tint}
      disabled={isOff}
      aria-pressed={isChosen === undefined ? undefined : isChosen && !isOff}
      aria-keyshortcuts={key}
      title={key && `${name} (${key})`}
      // The grid keeps the focus, so that its keys go on working after a click.
      onMouseDown={(event) => event.preventDefault()}
      onClick={choose}
    >
      {name}
    </Button>
  );
}

export function RoleBar({ bar: { label, isOff, common, rare } }: { bar: Bar }): ReactNode {
  const listed = rare.groups.flatMap(([, choices]) => choices);
  const chosen = isOff ? -1 : listed.findIndex(({ isChosen }) => isChosen);
  const options = (choices: Choice[]): ReactNode =>
    choices.map((choice) => (
      <option key={listed.indexOf(choice)} value={listed.indexOf(choice)}>
        {choice.name}
      </option>
    ));
  return (
    <PointBar label={label}>
      {common.map((choice) => (
        <ChoiceButton key={choice.name} {...{ choice, isOff }} />
      ))}
      <select
        aria-label={rare.label}
        disabled={isOff}
        data-chosen={chosen >= 0}
        value={chosen}
        onChange={({ target }) => listed[Number(target.value)]?.choose()}
      >
        <option value={-1} disabled>
          {rare.label}
        </option>
        {rare.groups.map(([name, choices]) =>
          name ? (
            <optgroup key={name} label={name}>
              {options(choices)}
            </optgroup>
          ) : (
            options(choices)
          ),
        )}
      </select>
    </PointBar>
  );
}
