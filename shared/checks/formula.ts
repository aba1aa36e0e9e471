import * as z from 'zod';
import { uuid } from '../text.ts';

/** Numbers, readings and operations together. A sum of 50 readings has 99. */
export const MAX_STEPS = 100;
/** How many calculated readings may lie one behind another. */
export const MAX_DEPTH = 10;

export const FUNCTIONS = ['abs', 'min', 'max', 'sum', 'average'] as const;
const operationSchema = z.enum(['+', '-', '*', '/', ...FUNCTIONS]);
export type Operation = z.infer<typeof operationSchema>;

const stepSchema = z.union([
  z.number(),
  z.object({ checkId: uuid }),
  /** Takes the `count` results before it. A minus that takes one negates it. */
  z.object({ op: operationSchema, count: z.int().min(1) }),
]);
export type Step = z.infer<typeof stepSchema>;

/**
 * A formula that has been parsed, in postfix order: `[Flow] - [Return]` is Flow, Return, minus.
 * So a tablet needs no parser, and a check can be renamed without breaking it.
 */
export const formulaSchema = z.array(stepSchema).max(MAX_STEPS);
export type Formula = Step[];

export interface Folder<Result> {
  number(value: number): Result;
  input(checkId: string): Result;
  operation(op: Operation, operands: Result[]): Result;
}

function takes(op: Operation, count: number): boolean {
  if (op === 'abs') return count === 1;
  return op.length > 1 || count === 2 || (op === '-' && count === 1);
}

/** Works through a formula from its inputs up. Undefined if its steps do not make one expression. */
export function fold<Result>(formula: Formula, folder: Folder<Result>): Result | undefined {
  const stack: Result[] = [];
  for (const step of formula) {
    if (typeof step === 'number') stack.push(folder.number(step));
    else if ('checkId' in step) stack.push(folder.input(step.checkId));
    else if (step.count > stack.length || !takes(step.op, step.count)) return undefined;
    else stack.push(folder.operation(step.op, stack.splice(-step.count)));
  }
  return stack.length === 1 ? stack[0] : undefined;
}

export function inputsOf(formula: Formula): string[] {
  return formula.flatMap((step) =>
    typeof step === 'object' && 'checkId' in step ? step.checkId : [],
  );
}

/** The same formula on other checks. */
export function withInputs(formula: Formula, follow: (checkId: string) => string): Formula {
  return formula.map((step) =>
    typeof step === 'object' && 'checkId' in step ? { checkId: follow(step.checkId) } : step,
  );
}
