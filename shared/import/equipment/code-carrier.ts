import { saysNone } from './cells.ts';

/** Carries an equipment code down a table, to the rows that leave theirs blank. */
export class CodeCarrier {
  /** The last code, and the section that it was in. A heading's is in none yet. */
  #above: { text: string; title?: string; isFromHeading?: boolean } | undefined;

  /** A code on a row that has no check is for the checks under it. */
  startUnder(text: string | undefined): void {
    this.#above = text ? { text, isFromHeading: true } : undefined;
  }

  /**
   * A blank code means the one above, while the section lasts. But a row that spells out its
   * section, and names no machine there, would have spelled out a code too.
   */
  codeOf(
    own: { equipmentCode?: string; section?: string },
    title: string,
    isNamed: boolean,
  ): string | undefined {
    const above = this.#above;
    const mayCarry = above?.isFromHeading || isNamed || !own.section;
    if (own.equipmentCode) this.#above = { text: own.equipmentCode, title };
    else if (above && mayCarry && (above.title ?? title) === title) above.title = title;
    else this.#above = undefined;
    return this.#above && !saysNone(this.#above.text) ? this.#above.text : undefined;
  }
}
