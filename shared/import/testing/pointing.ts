import { randomUUID } from 'node:crypto';
import { draftSchema } from '../draft/draft.ts';
import { guessMapping } from '../guess/mapping.ts';
import { areaName } from '../mapping/areas.ts';
import { type Mapping, mappingSchema } from '../mapping/mapping.ts';
import { type Offer, offersAfter, type Step } from '../pointing/alike.ts';
import { type Correction, correct } from '../pointing/correct.ts';
import { readMapping } from '../read/mapping.ts';
import { type Area, type Sheet, toSheet } from '../sheet.ts';
import { outline } from './drafts.ts';

/** Rows are lines with `|` between cells. */
export function sheetOf(name: string, rows: string[], more: Partial<Sheet> = {}): Sheet {
  const grid = rows.map((row) => row.split('|'));
  return { ...toSheet(name, grid), ...more };
}

/** "B2" or "B2:D9", with one letter for a column. */
export function areaOf(name: string): Area {
  const [first = '', last = first] = name.split(':');
  const row = (cell: string): number => Number(cell.slice(1)) - 1;
  const column = (cell: string): number => cell.charCodeAt(0) - 65;
  return { top: row(first), left: column(first), bottom: row(last), right: column(last) };
}

/** A supervisor at the grid, starting from the guess. */
export class Pointer {
  mapping: Mapping;
  readonly #sheets: Sheet[];
  #step: Step | undefined;

  constructor(...sheets: Sheet[]) {
    this.#sheets = sheets;
    this.mapping = guessMapping(sheets);
  }

  /** `where` is like "B2:D9,F2", on the first sheet unless another is named. */
  say(where: string, correction: Correction, on?: string): this {
    const sheet = this.#sheets.find(({ name }) => on === undefined || name === on);
    if (!sheet) throw new Error(`No sheet ${on}`);
    const place = { sheet, areas: where.split(',').map(areaOf) };
    this.#step = { before: this.mapping, place, correction };
    this.mapping = mappingSchema.parse(correct(this.#sheets, this.mapping, place, correction));
    return this;
  }

  get offers(): Offer[] {
    return this.#step ? offersAfter(this.#sheets, this.mapping, this.#step) : [];
  }

  /** Each as "shape: Day A5:C5, Day A9:C9". */
  get offered(): string[] {
    return this.offers.map(({ like, places }) => `${like}: ${places.map(placeName).join(', ')}`);
  }

  take(like: Offer['like']): this {
    const offer = this.offers.find((each) => each.like === like);
    if (!offer) throw new Error(`Only these were offered: ${this.offered}`);
    this.mapping = mappingSchema.parse(offer.take());
    return this;
  }

  get tables(): string[] {
    return this.mapping.blocks.map(placeName);
  }

  get outline(): string[] {
    const options = { title: 'Sample', newId: randomUUID };
    return outline(draftSchema.parse(readMapping(this.#sheets, this.mapping, options)));
  }
}

function placeName({ sheet, area }: { sheet: string; area: Area }): string {
  return `${sheet} ${areaName(area)}`;
}
