import type { CheckKind, KindField } from '../../checks/kinds.ts';
import { plain } from '../../checks/plain.ts';
import { remembering } from '../remembering.ts';
import { type Messages, vocabulary } from '../texts.ts';

/** The columns of an export, in its order. It writes the first word of each as the header. */
export const EXPORTED = {
  section:
    'Section|section name|area|zone|system|room|group|category|分区|区域|系统|分组|类别|分类|章节|房间|Bereich|Abschnitt|Raum',
  check:
    'Check|checks|check name|label|item|items|check item|checklist item|inspection item|task|parameter|question|checkpoint|check point|point|measurement point|measuring point|inspection point|item to check|items to check|things to check|activity|检查项|巡检项|项目|项目名称|参数|参数名称|检查点|Prüfpunkt|Prüfung|Messpunkt|Kontrolle|Tätigkeit',
  part: 'Part|分项',
  kind: 'Type|kind|check type|answer type|input type|response type|类型|记录方式|Typ|Art',
  unit: 'Unit|units|uom|unit of measure|eng unit|eng units|engineering unit|engineering units|单位|计量单位|Einheit',
  min: 'Min|minimum|low|lo|lower|low limit|lower limit|min value|valor min|min limit|lsl|not below|下限|下限值|最小值|最小|最低|Untergrenze',
  max: 'Max|maximum|high|hi|upper|high limit|upper limit|max value|valor max|max limit|usl|not above|上限|上限值|最大值|最大|最高|Obergrenze',
  formula: 'Formula|calculation|calculated as|equation|公式|计算公式|计算式|Formel',
  options: 'Options|choices|选项|可选值|Optionen|Auswahl',
  expected:
    'Expected|expected answer|expected state|expected value|normal state|normal position|期望值|期望|预期|预期值|正常状态|期望答案|Sollzustand',
  equipmentCode:
    'Equipment code|equipment id|equipment no|equipment number|asset code|asset id|asset no|asset number|machine code|machine id|设备编号|设备编码|设备代码|资产编号|Anlagennummer',
  equipment:
    'Equipment name|equipment|asset|asset name|asset description|equipment description|machine|device|plant|设备|设备名称|设施|设施名称|巡检对象|检查对象|Anlage|Gerät',
  equipmentType: 'Equipment type|asset type|machine type|设备类型|设备类别',
  equipmentPlace:
    'Equipment place|equipment parent|parent equipment|parent code|所在场所|上级设备|上级编号',
  equipmentTags: 'Equipment tags|equipment barcode|barcode|barcodes|设备标签|条码|条形码',
  equipmentDocuments: 'Equipment documents|equipment drawings|设备文档|设备图纸',
  location: 'Location|place|where|sample point|tag|asset tag|位号|位置|地点|安装位置|Ort|Standort',
  instructions:
    'Instructions|instruction|guidance|method|how to check|说明|操作说明|方法|手段|Hinweis',
  criticalMin:
    'Critical min|critical minimum|min critical|critical low|low low|lolo|危急下限|低低限',
  criticalMax:
    'Critical max|critical maximum|max critical|critical high|high high|hihi|危急上限|高高限',
  severity: 'Severity|severity if failed|严重程度',
  documents: 'Documents|document|drawings|drawing|文档|图纸|Dokumente|Dokument',
  possibleMin: 'Possible min|可能下限',
  possibleMax: 'Possible max|可能上限',
  meter: 'Meter|累计表',
  perDayMin: 'Min per day|min day|minimum per day|daily min|每日下限|日用量下限',
  perDayMax: 'Max per day|max day|maximum per day|daily max|每日上限|日用量上限',
  multiplier: 'Multiplier|meter factor|meter multiplier|倍率',
  rollsOverAt: 'Rolls over at|rollover|roll over|rollover at|翻转值',
  hours: 'Only in hours|适用时段',
  weekdays: 'Only on weekdays|适用星期',
  ifCheck: 'Only if check|前提检查项',
  ifAnswer: 'Only if answer|前提答案',
  whenAbnormal: 'When abnormal|异常时',
  criticalInstruction:
    'Critical instruction|critical instructions|critical action|if critical|when critical|危急处置',
  callNumber: 'Number to call|call number|phone|phone number|telephone|联系电话',
  allowBulk: 'Allow bulk|允许批量',
  id: 'Id',
};

const HEADERS = {
  ...EXPORTED,
  component: 'component|部位',
  detail:
    'description|details|what to check|check for|look for|name|内容|名称|Beschreibung|Bezeichnung',
  standard:
    'standard|limit|limits|range|normal range|norm range|normal|acceptable|acceptable range|operating range|expected range|spec|specification|criteria|acceptance criteria|requirement|target|setpoint|标准|基准|判定标准|标准值|标准要求|要求|技术要求|正常范围|范围|正常值|参考值|参考范围|限值|控制指标|Sollwert|Soll|Sollbereich|Grenzwert|Grenzwerte',
  frequency: 'frequency|interval|频次|周期|Intervall',
  number: 'no|#|nr|s/n|item no|step|ref|序号|编号|Pos',
  result:
    'result|results|reading|readings|value|actual|status|answer|response|not ok|n/a|ok|ok?|yes|pass|fail|y/n|yes/no|pass/fail|结果|检查情况|记录|实测值|数值|读数|状态|正常|异常|Ergebnis|Istwert|Ist|Messwert',
  remarks: 'remarks|remark|comments|comment|notes|note|备注|Bemerkung|Bemerkungen',
  signature:
    'initials|signature|sign|by|checked by|operator|date|time|签名|签字|巡检人|检查人|记录人|日期|时间|Unterschrift|Datum',
};
export type Column = keyof typeof HEADERS;
export const COLUMNS = Object.keys(HEADERS) as Column[];

/** What the product itself calls each column. After a change here, run `npm run words`. */
const HEADER_MESSAGES: Messages<Column> = {
  section: ['term.section', 'import.headers.section'],
  check: ['term.check', 'import.headers.check'],
  part: ['checklist.field.part'],
  kind: ['column.type', 'checklist.field.kind'],
  unit: ['checklist.field.unit', 'import.headers.unit'],
  min: ['range.end.min', 'import.headers.min'],
  max: ['range.end.max', 'import.headers.max'],
  formula: ['checklist.field.formula'],
  options: ['checklist.field.options'],
  expected: ['checklist.field.expected', 'import.headers.expected'],
  location: ['checklist.field.location'],
  instructions: ['checklist.field.instructions'],
  criticalMin: ['import.headers.criticalMin'],
  criticalMax: ['import.headers.criticalMax'],
  severity: ['checklist.field.severity'],
  documents: ['checklist.field.documents'],
  possibleMin: ['import.headers.possibleMin'],
  possibleMax: ['import.headers.possibleMax'],
  meter: ['checklist.field.meter'],
  perDayMin: ['import.headers.perDayMin'],
  perDayMax: ['import.headers.perDayMax'],
  multiplier: ['checklist.field.multiplier'],
  rollsOverAt: ['checklist.field.rollsOverAt'],
  hours: ['editor.hours'],
  weekdays: ['editor.weekdays'],
  whenAbnormal: ['checklist.field.whenAbnormal'],
  equipment: ['import.headers.equipment', 'import.headers.equipmentName'],
  equipmentCode: ['checklist.field.equipmentCode', 'import.headers.equipmentCode'],
  equipmentType: ['import.headers.equipmentType'],
  equipmentPlace: ['import.headers.equipmentPlace'],
  equipmentTags: ['import.headers.equipmentTags'],
  equipmentDocuments: ['import.headers.equipmentDocuments'],
  criticalInstruction: ['checklist.field.criticalInstruction'],
  callNumber: ['checklist.field.callNumber'],
  detail: ['checklist.field.label', 'import.headers.detail'],
  standard: ['column.limits', 'checklist.field.normal', 'import.headers.standard'],
  result: ['term.answer', 'term.reading', 'term.status'],
  remarks: ['term.comment', 'term.note', 'import.headers.remarks'],
  signature: ['term.signature'],
};

/** Where each field of a kind goes in a table, by the sort of thing that it holds. */
export const FIELD_COLUMNS: Record<KindField, FieldColumns | null> = {
  unit: { text: 'unit' },
  normal: { min: 'min', max: 'max' },
  critical: { min: 'criticalMin', max: 'criticalMax' },
  severity: { grade: 'severity' },
  possible: { min: 'possibleMin', max: 'possibleMax' },
  meter: { flag: 'meter' },
  perDay: { min: 'perDayMin', max: 'perDayMax' },
  multiplier: { amount: 'multiplier' },
  rollsOverAt: { amount: 'rollsOverAt' },
  // It names other rows: see formula-cells.ts.
  formula: null,
  options: { list: 'options' },
  // Its column depends on the language: see second-columns.ts.
  secondOptions: null,
  expected: { list: 'expected' },
};
export type FieldColumns =
  | { text: Exported }
  | { flag: Exported }
  | { grade: Exported }
  | { amount: Exported }
  | { list: Exported }
  | { min: Exported; max: Exported };
type Exported = keyof typeof EXPORTED;

/** What the Type column can say. */
export const kindOf = vocabulary<CheckKind | 'section' | 'checklist'>(
  {
    status:
      'status|check|checkbox|boolean|tick|ok|ok/not ok|ok/fail|pass/fail|visual|状态|勾选|正常/异常|目视|Sichtprüfung',
    reading:
      'reading|number|numeric|value|measurement|meter|读数|数值|数字|测量|抄表|Messwert|Zahl',
    calculated: 'calculated|calculation|calc|computed|derived|formula|计算|公式|berechnet',
    choice:
      'choice|select|option|options|list|dropdown|multiple choice|yes/no|sí/no|选择|选项|单选|是/否|Auswahl',
    text: 'text|free text|textarea|note|comment|文本|文字',
    photo: 'photo|picture|image|照片|拍照|图片|Foto',
    section: 'section|分区',
    checklist: 'checklist|检查表',
  },
  {
    status: ['checklist.kind.status'],
    reading: ['checklist.kind.reading', 'checklist.field.meter', 'import.types.reading'],
    calculated: ['checklist.kind.calculated'],
    choice: ['checklist.kind.choice', 'checklist.field.options'],
    text: ['checklist.kind.text'],
    photo: ['checklist.kind.photo'],
    section: ['term.section'],
    checklist: ['term.checklist'],
  },
);

const exactly = vocabulary(HEADERS, HEADER_MESSAGES);

/** 检查标准, 巡检标准 and 点检标准 are all 标准. */
function lookUp(word: string): Column | undefined {
  return (
    exactly(word) ??
    exactly(word.replaceAll(' ', '').replace(/^(?:检查|巡[检查视]|点检|监测|运行)/, ''))
  );
}

/** Also "Min (°C)", "检查项目 Item" and "标准/要求". */
export const columnOf = remembering((header: string): Column | undefined => {
  if (header === '' || header.length > 60) return undefined;
  const pieces = plain(header.replaceAll('\n', '/'))
    .split(/[/\\()[\]]|[及与和]|(?<=\p{Script=Han}) ?(?=[a-z])|(?<=[a-z]) ?(?=\p{Script=Han})/iu)
    .filter((piece) => piece.trim());
  // "Min (critical)" is not Min.
  const whole = lookUp(header) ?? lookUp(pieces.map((piece) => piece.trim()).join(' '));
  return whole ?? (pieces.length <= 3 ? pieces.map(lookUp).find(Boolean) : undefined);
});
