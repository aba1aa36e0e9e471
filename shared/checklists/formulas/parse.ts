import jsep from 'jsep';
import {
  type Formula,
  FUNCTIONS,
  MAX_STEPS,
  type Operation,
  withInputs,
} from '../../checks/formula.ts';
import { valuesOf } from '../../checks/numbers.ts';
import { namesCheck, readingsNamed, type Scope } from './names.ts';

/** Of a formula without the names in it. It bounds how deeply the parser can nest. */
const MAX_LENGTH = 1500;
/** With them: room for 50 of the longest. */
export const MAX_TYPED_LENGTH = 30_000;
/** An ambiguous formula that can be read in more ways than this is offered in none. */
const MAX_READINGS = 12;

/** Why typed text is no formula. `text` is the part at fault. */
export interface Unread {
  fault:
    | 'syntax'
    | 'too_long'
    | 'no_input'
    | 'no_brackets'
    | 'unknown_function'
    | 'unclear_number'
    | 'unknown_name'
    | 'not_a_reading'
    | 'ambiguous_name';
  text: string;
  /** For an ambiguous name: each formula that it could be. */
  readings?: Formula[];
}

class Fault extends Error {
  readonly unread: Unread;

  constructor(fault: Unread['fault'], text = '') {
    super(fault);
    this.unread = { fault, text };
  }
}

/** A `]` in a name is written twice. */
const NAME = /\[((?:[^\]]|\]\]){0,600})\]|［([^］]{0,600})］|【([^】]{0,600})】/g;
const SIGNS: [RegExp, string][] = [
  [/\p{Cf}/gu, ''],
  [/\s+/g, ' '],
  [/^ ?=/, ''],
  [/\p{Dash}/gu, '-'],
  [/[×✕∗·⋅]|(?<!\p{L})x(?!\p{L})/giu, '*'],
  [/[÷∕⁄]/g, '/'],
];
const OTHER_NAMES = new Map<string, Operation>([
  ['avg', 'average'],
  ['mean', 'average'],
  ['promedio', 'average'],
  ['suma', 'sum'],
]);

/** Each number as jsep reads it. A comma between digits is a decimal mark, if it can be nothing else. */
function withPlainNumbers(text: string): string {
  const commasSeparate = /\p{L} ?\(/u.test(text) && !text.includes(';');
  return text
    .replace(/(?<![$\d])\d+(?:[.,']\d+)+/g, (number) => {
      const [value, other] = valuesOf(number);
      if (value === undefined || other !== undefined || (commasSeparate && number.includes(',')))
        throw new Fault('unclear_number', number);
      return /[,']|\..*\./.test(number) ? String(value) : number;
    })
    .replaceAll(';', ',');
}

/** Names stand in `checkId` until they are looked up. */
function stepsOf(expression: jsep.Expression, names: string[]): Formula {
  const node = expression as jsep.CoreExpression;
  const apply = (op: Operation, operands: jsep.Expression[]): Formula => [
    ...operands.flatMap((operand) => stepsOf(operand, names)),
    { op, count: operands.length },
  ];
  switch (node.type) {
    case 'Literal':
      if (Number.isFinite(node.value)) return [node.value as number];
      break;
    case 'Identifier': {
      const name = names[Number(/^\$(\d+)$/.exec(node.name)?.[1])];
      if (name === undefined) throw new Fault('no_brackets', node.name);
      return [{ checkId: name }];
    }
    case 'UnaryExpression':
      if (node.operator === '+') return stepsOf(node.argument, names);
      if (node.operator === '-') return apply('-', [node.argument]);
      break;
    case 'BinaryExpression':
      if (/^[-+*/]$/.test(node.operator))
        return apply(node.operator as Operation, [node.left, node.right]);
      break;
    case 'CallExpression': {
      const name = String(node.callee.name ?? '$').toLowerCase();
      if (name.startsWith('$')) break;
      const op = FUNCTIONS.find((each) => each === name) ?? OTHER_NAMES.get(name);
      if (!op) throw new Fault('unknown_function', name);
      const count = node.arguments.length;
      if (count === 1 || (count > 1 && op !== 'abs')) return apply(op, node.arguments);
    }
  }
  throw new Fault('syntax');
}

function parse(typed: string): { steps: Formula; names: string[] } {
  const names: string[] = [];
  const rest = typed.length > MAX_TYPED_LENGTH ? typed : typed.replace(NAME, '');
  if (rest.length > MAX_LENGTH) throw new Fault('too_long');
  // $ is to stand for names, and NFKC would make 2² into 22.
  if (/\p{No}/u.test(rest) || rest.normalize('NFKC').includes('$')) throw new Fault('syntax');
  const bare = typed.replace(NAME, (_, plain?: string, wide?: string, chinese?: string) => {
    const name = (plain?.replaceAll(']]', ']') ?? wide ?? chinese ?? '').trim();
    if (!names.includes(name)) names.push(name);
    return ` $${names.indexOf(name)} `;
  });
  const text = withPlainNumbers(
    SIGNS.reduce((each, [signs, plain]) => each.replace(signs, plain), bare.normalize('NFKC')),
  );
  // jsep lets a space separate arguments, which would read max(1 500) as 500.
  if (/[\d)] [\d$(.]|^ ?,|, ?$/.test(text)) throw new Fault('syntax');
  const steps = stepsOf(jsep(text), names);
  if (steps.length > MAX_STEPS) throw new Fault('too_long');
  if (names.length === 0) throw new Fault('no_input');
  return { steps, names };
}

/** Reads a formula as a person types it. Nothing in it is ever run as code. */
export function parseFormula(typed: string, scope: Scope): Formula | Unread {
  let parsed: ReturnType<typeof parse>;
  try {
    parsed = parse(typed);
  } catch (error) {
    return error instanceof Fault ? error.unread : { fault: 'syntax', text: '' };
  }

  let choices = [new Map<string, string>()];
  let ambiguous: string | undefined;
  for (const name of parsed.names) {
    const meant = readingsNamed(scope, name);
    if (meant.length === 0)
      return { fault: namesCheck(scope, name) ? 'not_a_reading' : 'unknown_name', text: name };
    if (meant.length > 1) ambiguous ??= name;
    choices =
      choices.length * meant.length > MAX_READINGS
        ? []
        : choices.flatMap((ids) => meant.map(({ id }) => new Map(ids).set(name, id)));
  }
  const readings = choices.map((ids) => withInputs(parsed.steps, (name) => ids.get(name) ?? name));
  if (ambiguous !== undefined) return { fault: 'ambiguous_name', text: ambiguous, readings };
  return readings[0] ?? [];
}
