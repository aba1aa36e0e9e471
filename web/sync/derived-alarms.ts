import { type Answer, answerKey, type ConfirmBody } from '../../shared/answers/answer.ts';
import { enteredIn } from '../../shared/calculations/in-round.ts';
import { type Entered, workOut } from '../../shared/calculations/work-out.ts';
import { dependentsOf } from '../../shared/checklists/formulas/links.ts';
import { checkKey, type Sections } from '../../shared/checklists/places.ts';
import { glimpseAhead, readAnswers } from '../store/inputs.ts';
import { readLink } from '../store/link.ts';
import type { Store } from '../store/store.ts';
import type { Thread } from './urgent-order.ts';

/** A waiting confirm of a check that formulas use. */
export interface Input {
  position: number;
  requestId: string;
  body: ConfirmBody;
  checklist: Sections;
}

type Own = Pick<ConfirmBody, 'value'> & { requestId: string };

/** Finds the inputs that make a derived check abnormal, as the operator saw it at the tap (T7). */
export class DerivedAlarms {
  readonly #store: Store;
  /** This tablet's confirms that the replica may lack, by answer and then by position. */
  readonly #own = new Map<string, Map<number, Own>>();
  #hasReadSettled = false;

  constructor(store: Store) {
    this.#store = store;
  }

  /** For each input, by position: the derived checks that it bears on. */
  async threadsOf(inputs: Input[]): Promise<Map<number, Thread[]>> {
    if (!this.#hasReadSettled) {
      const link = await readLink(this.#store);
      for (const { position, request } of await glimpseAhead(this.#store, link?.caughtUpSeq ?? 0))
        if (request.kind === 'confirm') this.#note(position, request.requestId, request.body);
      this.#hasReadSettled = true;
    }
    for (const { position, requestId, body } of inputs) this.#note(position, requestId, body);
    const keys = inputs.flatMap(({ body: { round, checkId }, checklist }) =>
      dependentsOf(checklist, checkId).flatMap(({ sourceIds }) =>
        sourceIds.map((id) => answerKey(round.id, id)),
      ),
    );
    const stored = await readAnswers(this.#store, [...new Set(keys)]);
    return new Map(inputs.map((input) => [input.position, this.#threads(input, stored)]));
  }

  #note(position: number, requestId: string, { round, checkId, value }: ConfirmBody): void {
    const key = answerKey(round.id, checkId);
    const own = this.#own.get(key) ?? new Map<number, Own>();
    this.#own.set(key, own.set(position, { requestId, value }));
  }

  #threads({ position, body, checklist }: Input, stored: Map<string, Answer>): Thread[] {
    const { id: roundId, checklistId } = body.round;
    const enteredFor = (checkId: string): Entered | undefined => {
      const key = answerKey(roundId, checkId);
      const [own, row] = [this.#own.get(key), stored.get(key)];
      const latest = own?.get(Math.max(...[...own.keys()].filter((other) => other <= position)));
      if (latest && !row?.replaced.includes(latest.requestId)) return latest;
      return row && enteredIn(row.standing, row.conflicts.length > 0);
    };
    return dependentsOf(checklist, body.checkId).map((derived) => {
      const { abnormal, critical } = workOut(checklist, derived, { enteredFor });
      const checkId = derived.check.id;
      const about = {
        subject: checkKey({ checklistId, checkId }),
        answer: answerKey(roundId, checkId),
      };
      return { ...about, alarming: abnormal !== undefined, critical };
    });
  }
}
