import { defineStrings } from '../../ui/strings.ts';

export const useOutboxStrings = defineStrings({
  en: {
    conflicts: 'Conflicts',
    inConsole: 'This tablet no longer has this checklist. A supervisor settles it in the console.',
    rejected: 'Rejected',
    rejectedNote: 'The server keeps these whole, and a supervisor sees them in the console.',
    stuck: 'Stuck',
    stuckNote:
      'The server keeps failing on these. They are kept and tried again, and hold up nothing else. Tell a supervisor.',
    unreadable_one:
      '{{count}} record on this tablet is damaged and has been set aside. The rest are sent as usual. Look over your last rounds for a missing answer.',
    unreadable_other:
      '{{count}} records on this tablet are damaged and have been set aside. The rest are sent as usual. Look over your last rounds for missing answers.',
    saveDamaged: 'Save damaged records to a file',
    elsewhere_one:
      '{{count}} item was made for another site, and is not sent to this one. Enrol at that site again, or save a file for its supervisor to load.',
    elsewhere_other:
      '{{count}} items were made for another site, and are not sent to this one. Enrol at that site again, or save a file for its supervisor to load.',
    saveElsewhere: "Save that site's work to a file",
    note: 'I have seen these',
    waiting: 'Waiting',
    nothingWaiting: 'Nothing on this tablet is waiting to be sent.',
    saveUnsent: 'Save unsent work to a file',
    saveHint:
      'If this tablet cannot reach the server, a supervisor can load the file in the console. The work stays here too, and nothing counts twice.',
    saveFailed: "This tablet's storage did not answer, so no file was made. Try again.",
    share: 'The file is ready. Share it',
    photos: 'Photos waiting',
    settled: 'Settled',
    evictable:
      'This browser has not promised to keep the outbox if space runs short. Install ShiftCheck on the home screen, and keep some space free.',
    enrolAgain: 'Enrol this tablet again',
  },
  zh: {
    conflicts: '冲突',
    inConsole: '这台平板上已没有该检查表。请主管在控制台处理。',
    rejected: '被拒绝',
    rejectedNote: '服务器完整保留了这些请求，主管可在控制台查看。',
    stuck: '发送受阻',
    stuckNote: '服务器处理这些请求时反复出错。它们会保留并重试，不影响其他记录。请告知主管。',
    unreadable:
      '这台平板上有 {{count}} 条记录已损坏，已单独存放，其余记录照常发送。请检查最近的巡检是否缺少结果。',
    saveDamaged: '将损坏的记录存为文件',
    elsewhere:
      '有 {{count}} 条记录属于其他站点，不会发送到本站点。请重新登记到该站点，或存为文件交由其主管导入。',
    saveElsewhere: '将该站点的记录存为文件',
    note: '我已知悉',
    waiting: '待发送',
    nothingWaiting: '这台平板上没有待发送的记录。',
    saveUnsent: '将未发送的记录存为文件',
    saveHint: '平板连不上服务器时，主管可在控制台导入该文件。记录仍保留在本机，不会重复计入。',
    saveFailed: '平板存储无响应，未能生成文件。请重试。',
    share: '文件已生成，点此共享',
    photos: '待发送的照片',
    settled: '已有回执',
    evictable: '浏览器未承诺在空间不足时保留发件箱。请将 ShiftCheck 安装到主屏幕，并留出一些空间。',
    enrolAgain: '重新登记这台平板',
  },
});

/** Requests by their kind, or by what comes before its dot, and the parts of a receipt. */
export const useRequestStrings = defineStrings({
  en: {
    confirm: 'Answer',
    sign: 'Signature',
    finish: 'Round finished',
    comment: 'Comment',
    scan: 'Tag scanned',
    skip: 'Round skipped',
    unskip: 'Skip undone',
    finding: 'Update to a finding',
    handover: 'Handover',
    task: 'Update to a task',
    taskMovedOn: 'The task had been released, taken over or ended by then. Tell a supervisor.',
    resolved: 'Resolved',
    other: 'Request',
    photo: 'Photo',
    confirms: '{{count}} entries',
    version: 'Version {{version}}',
    receipt: 'Receipt {{seq}}',
    noReceipt: 'No receipt yet',
    request: 'Request {{id}}',
  },
  zh: {
    confirm: '结果',
    sign: '签名',
    finish: '完成巡检',
    comment: '备注',
    scan: '扫描标签',
    skip: '跳过巡检',
    unskip: '撤销跳过',
    finding: '缺陷更新',
    handover: '交接班',
    task: '采购任务更新',
    taskMovedOn: '送达时任务已被释放、接手或结束。请告知主管。',
    resolved: '已解决',
    other: '请求',
    photo: '照片',
    confirms: '共填写 {{count}} 次',
    version: '版本 {{version}}',
    receipt: '回执 {{seq}}',
    noReceipt: '尚无回执',
    request: '请求 {{id}}',
  },
});
