import jsep from 'jsep';
import type { Range } from '../../checks/range.ts';

// A form's expressions are XPath. Each is understood whole or not at all, and none is run as code.

/** It bounds how deeply the parser can nest. */
const MAX_LENGTH = 1500;
const TOKEN = /'[^']*'|"[^"]*"|\$\{([^{}]+)\}|\d+\.?\d*|\.\d+|[a-z][\w-]*|[<>!]=|\S/gi;
const FOR_JSEP = new Map([
  ['and', '&&'],
  ['or', '||'],
  ['=', '=='],
]);

type Node = jsep.CoreExpression;

/** An expression about one answer, which is `$` in its tree. */
export interface Test {
  /** A question's name, or "." for the row's own. */
  subject: string;
  tree: Node;
}

/** Each answer after the name that expressions know it by. Scored forms give several one name. */
export type Named = [name: string, answer: string][];

export function parseTest(typed: string): Test | undefined {
  if (typed.length > MAX_LENGTH || typed.includes('\\')) return undefined;
  const subjects = new Set<string>();
  const straight = typed.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  const text = straight.replace(TOKEN, (token, name?: string) => {
    if (!name && token !== '.') return ` ${FOR_JSEP.get(token.toLowerCase()) ?? token}`;
    subjects.add(name?.trim() ?? token);
    return ' $';
  });
  const [subject, other] = subjects;
  try {
    return subject && !other ? { subject, tree: jsep(text) as Node } : undefined;
  } catch {
    return undefined;
  }
}

function isSubject(node: jsep.Expression | undefined): boolean {
  return node?.type === 'Identifier' && node.name === '$';
}

function literalOf(expression: jsep.Expression | undefined): string | number | undefined {
  const node = expression as Node | undefined;
  if (node?.type === 'UnaryExpression' && node.operator === '-') {
    const value = literalOf(node.argument);
    return typeof value === 'number' ? -value : undefined;
  }
  const value = node?.type === 'Literal' ? node.value : undefined;
  return typeof value === 'string' || typeof value === 'number' ? value : undefined;
}

/** What the answer is compared with, on whichever side it stands. */
function comparedWith({ left, right }: jsep.BinaryExpression): string | number | undefined {
  if (isSubject(left)) return literalOf(right);
  return isSubject(right) ? literalOf(left) : undefined;
}

/** `. >= 2.5 and 8 > .` */
export function rangeOf(node: Node): Range | undefined {
  if (node.type !== 'BinaryExpression') return undefined;
  if (node.operator === '&&') {
    const [a, b] = [rangeOf(node.left as Node), rangeOf(node.right as Node)];
    return a && b && !Object.keys(a).some((end) => end in b) ? { ...a, ...b } : undefined;
  }
  const value = comparedWith(node);
  if (typeof value !== 'number' || !Number.isFinite(value)) return undefined;
  if (node.operator === '==') return { min: value, max: value };
  if (!/^[<>]=?$/.test(node.operator)) return undefined;
  const side = node.operator.startsWith('>') === isSubject(node.left) ? 'min' : 'max';
  return { [side]: value, ...(!node.operator.endsWith('=') && { [`${side}Exclusive`]: true }) };
}

/** Whether a test holds for the option with this name. Undefined if any part is not understood. */
export function holdsFor(name: string, expression: jsep.Expression): boolean | undefined {
  const node = expression as Node;
  if (node.type === 'CallExpression') {
    const [first, second] = node.arguments;
    if (node.callee.name === 'not' && first && !second) {
      const inner = holdsFor(name, first);
      return inner === undefined ? undefined : !inner;
    }
    const value =
      node.callee.name === 'selected' && isSubject(first) ? literalOf(second) : undefined;
    return value === undefined ? undefined : String(value).trim() === name;
  }
  if (node.type !== 'BinaryExpression') return undefined;
  if (node.operator === '&&' || node.operator === '||') {
    const both = [holdsFor(name, node.left), holdsFor(name, node.right)];
    if (both.includes(undefined)) return undefined;
    return node.operator === '&&' ? both.every(Boolean) : both.some(Boolean);
  }
  const value = comparedWith(node);
  if (value === undefined || !/^[=!]=$/.test(node.operator)) return undefined;
  const isEqual =
    typeof value === 'number' ? name !== '' && Number(name) === value : name === value;
  return isEqual === (node.operator === '==');
}

/** The answers that pass a test. Undefined if none is known to. */
export function answersPassing(test: Test, answers: Named): string[] | undefined {
  const passing = answers.filter(([name]) => holdsFor(name, test.tree));
  return passing.length > 0 ? passing.map(([, answer]) => answer) : undefined;
}

/** Plain arithmetic as ShiftCheck writes it, with each reading's id in brackets. */
export function formulaText(typed: string, idOf: (name: string) => string): string | undefined {
  const reference = /\$\{([^{}]+)\}/g;
  if (/[^\d\s.+*()-]/.test(typed.replace(reference, '').replaceAll('div', ''))) return undefined;
  return typed.replace(reference, (_, name: string) => `[${idOf(name)}]`).replaceAll('div', '/');
}
