import { Problem, type ProblemCode } from '../../../shared/api/problems.ts';

/** A refusal that will pass. Nothing of the call was stored, and the response says when to try again. */
export class TryLater extends Problem {
  readonly seconds: number;

  constructor(code: ProblemCode, seconds: number, detail?: string) {
    super(code, detail);
    this.seconds = seconds;
  }
}

export const noRoom = (): TryLater => new TryLater('no_room', 30);
