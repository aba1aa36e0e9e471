import { type AnyNode, type Element, hasChildren, isTag, isText } from 'domhandler';

const UNSEEN = /^(head|title|style|script|template|xml|comment|svg|select)$/;
const BLOCK = /^(p|div|li|tr|h\d|pre|table|blockquote)$/;
/** Word writes these signs as other letters, in the Symbol font. */
const SYMBOLS: Record<string, string> = { '£': '≤', '³': '≥', m: 'µ', D: 'Δ', W: 'Ω' };
const RAISED: Record<string, string> = { 2: '²', 3: '³', o: '°', 0: '°' };
const LINE_END = '\n';

const tableHolders = new WeakMap<AnyNode, boolean>();

export function holdsTable(node: AnyNode): boolean {
  if (!hasChildren(node) || (isTag(node) && UNSEEN.test(node.name))) return false;
  const holds =
    tableHolders.get(node) ??
    ((isTag(node) && node.name === 'table') || node.children.some(holdsTable));
  tableHolders.set(node, holds);
  return holds;
}

/** The lines of text that a browser would show, without the empty ones. */
export function shownText(nodes: AnyNode[]): string {
  const pieces: string[] = [];
  for (const node of nodes) addText(pieces, node, false);
  return pieces
    .join('')
    .split(LINE_END)
    .map((line) => line.replace(/ +/g, ' ').replaceAll('\u00a0', ' ').trim())
    .filter(Boolean)
    .join('\n');
}

function addText(pieces: string[], node: AnyNode, isSymbol: boolean): void {
  if (isText(node)) {
    const text = node.data.replace(/[\t\r\n]/g, ' ');
    pieces.push(isSymbol ? text.replace(/./g, (letter) => SYMBOLS[letter] ?? letter) : text);
  }
  if (!isTag(node) || UNSEEN.test(node.name)) return;
  if (node.name === 'sup') {
    const raised = shownText(node.children);
    // Run together, 10 to the power of -3 would be read as the range 10-3.
    const isPower = /\d$/.test(pieces.at(-1) ?? '') && /^[-−+]?[1-9]/.test(raised);
    pieces.push(isPower ? `^${raised}` : raised.replace(/^.$/, (sign) => RAISED[sign] ?? sign));
    return;
  }
  const font = node.attribs.face ?? /(?<!-)font-family:([^;]*)/.exec(node.attribs.style ?? '')?.[1];
  const isInSymbol = font === undefined ? isSymbol : /^\W*symbol\b/i.test(font);
  const isBlock = BLOCK.test(node.name);
  if (isBlock || node.name === 'br') pieces.push(LINE_END);
  for (const child of node.children) addText(pieces, child, isInSymbol);
  if (isBlock) pieces.push(LINE_END);
  if (node.name === 'td' || node.name === 'th') pieces.push(' ');
}

/** The number behind a cell's text, as Excel, LibreOffice or Google Sheets may add it. */
export function storedNumber({ attribs }: Element): number | undefined {
  const ofGoogle = /^\{"1":3,"3":([^,}]+)/.exec(attribs['data-sheets-value'] ?? '')?.[1];
  const value = Number(attribs['x:num'] || attribs.sdval || ofGoogle);
  return Number.isFinite(value) ? value : undefined;
}
