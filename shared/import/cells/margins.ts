import { plain } from '../../checks/plain.ts';
import { filled } from '../texts.ts';
import { isBarePrompt } from './prompts.ts';

// The parts of a paper form around its checks. Each word must end its cell or precede a blank,
// so that "Date on the extinguisher's tag" stays a check.
const SIGNATURE =
  /^(?:(?:(?:operator|supervisor|engineer|technician|inspector|manager|shift lead)(?:'?s)?(?: (?:name|signature|initials|sign-?off))?|sign(?:ature|ed|-? ?off)?|initials?|int|name|date|shift|(?:checked|inspected|reviewed|approved|completed|verified|performed|signed|prepared) by|unterschrift|datum|prüfer|geprüft(?: von)?)\.? ?(?::|_|$)|\p{Script=Han}{0,6}(?:签名|签字|签章)|(?:(?:巡检|巡查|巡视|检查|点检|记录|审核|复核|负责|值班|交班|接班|操作|填表)[人员]{1,2}|班长|主管|审核|班次|(?:巡检|检查)?日期) ?(?::|_|$))/iu;
const COMMENT =
  /^(?:(?:additional |general )?(?:comments?|remarks?|observations)|notes|bemerkung(?:en)?|备注|存在问题|异常(?:情况|记录)\p{Script=Han}{0,6}|处理(?:情况|意见)|交接班?记录) ?(?::|_|$)|^page \d+(?! ?(?!of\b)[a-z])|^第 ?\d+ ?页|^(?:end of (?:report|list|sheet)|(?:grand |sub-?)?totals?|合计|总计)$|^(?:printed|generated|exported|source)(?: on| by| from|:)/iu;
const NOTE =
  /^(?:note|nb|caution|warning|important|hinweis|注|注意|注意事项|说明|填表说明|要求) ?[:\d]|^[*※#] ?\D/i;
const SENTENCE =
  /^(?:check|make sure|ensure|verify|only|if|when|do not|don't|always|never|please|record|write|report|call|wear|inspect|walk|look)\b(?! valve)|\b(?:is|are|must|should)\b|[。!]|[请须]|严禁/i;

export function marginRole(cells: string[]): 'signature' | 'comment' | undefined {
  const texts = filled(cells);
  const first = plain(texts[0]?.slice(0, 80) ?? '');
  // Every round fills in "Source: mains | OK | OK", whatever its label looks like.
  if (COMMENT.test(first))
    return /: ?\p{L}/u.test(first) && printsPrompt(cells) ? undefined : 'comment';
  const isFields = texts.length > 1 && texts.every((text) => /[:：][ _]{0,99}$/.test(text));
  return isFields || SIGNATURE.test(first) || /^[_ .-]{3,}$/.test(first) ? 'signature' : undefined;
}

/** Beside its label, it has "OK" or a unit where an answer goes. */
export function printsPrompt(cells: string[]): boolean {
  return filled(cells).slice(1).some(isBarePrompt);
}

export function isNote(text: string): boolean {
  return NOTE.test(plain(text));
}

/** A name of a place or a machine, rather than a sentence. */
export function isHeading(text: string): boolean {
  const words = plain(text);
  const maxLength = /\p{Script=Han}/u.test(words) ? 24 : 60;
  return (
    words.length <= maxLength &&
    words.split(' ').length <= 8 &&
    !SENTENCE.test(words) &&
    !isNote(words)
  );
}

/** Marked as a heading in the text itself: "一、配电室", "BOILER ROOM", "Pumps:". */
export function isMarkedHeading(text: string): boolean {
  const words = plain(text);
  const isCapitals = /^[A-Z][A-Z &/'-]+$/.test(words) && /[A-Z]{4}/.test(words);
  return (
    isHeading(words) &&
    (isCapitals || /^\(?[一二三四五六七八九十]+[、.)]|^[IVX]+\. |:$|^【/.test(words))
  );
}

/** "3", "2.1", "4)": a row's number. */
export function isRowNumber(cell: string): boolean {
  return /^\(?(?:\d{1,4}(?:\.\d{1,3}){0,2}|[一二三四五六七八九十]{1,3})[.、)]?$/.test(plain(cell));
}

/** The items of "1. Oil level normal; 2. No leaks", or else the whole text. */
export function listedIn(text: string): string[] {
  const [before, ...pieces] = text.split(/(?:^|[\s;；。])[(（]?(\d{1,2})(?:[、)）．]|\.(?!\d))/);
  const isCounted = pieces.every((piece, at) => at % 2 === 1 || Number(piece) === at / 2 + 1);
  const items = pieces
    .filter((_, at) => at % 2 === 1)
    .map((item) => item.replace(/[;；。]$/, '').trim());
  return !before && isCounted && items.length > 1 && items.every(Boolean) ? items : [text];
}
