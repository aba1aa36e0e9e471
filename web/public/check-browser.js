// Runs before the app, in any browser, so it keeps to the JavaScript of 2009 and is not bundled.
// biome-ignore-all lint/complexity/useArrowFunction: an old browser could not parse one.
// biome-ignore-all lint/style/useTemplate: an old browser could not parse one.
(function () {
  var NEEDS = 'Chrome 111, Safari 16.4 (iOS 16.4), Firefox 121';
  var WORDS = [
    ['en', 'h1', 'This browser is too old for ShiftCheck'],
    ['en', 'p', 'Update it. ShiftCheck needs one of these, or newer: ' + NEEDS + '.'],
    ['en', 'p', 'Do not clear its data: unsent work may be in it.'],
    ['zh-CN', 'h2', '浏览器版本过低，无法运行 ShiftCheck'],
    ['zh-CN', 'p', '请升级到以下任一浏览器或更新版本：' + NEEDS + '。'],
    ['zh-CN', 'p', '请勿清除浏览器数据，其中可能有未发送的记录。'],
  ];

  function lacking() {
    var css = window.CSS && CSS.supports ? CSS.supports : function () {};
    var has = {
      toSorted: [].toSorted,
      toReversed: [].toReversed,
      findLast: [].findLast,
      at: [].at,
      structuredClone: window.structuredClone,
      reportError: window.reportError,
      BroadcastChannel: window.BroadcastChannel,
      ResizeObserver: window.ResizeObserver,
      createImageBitmap: window.createImageBitmap,
      dialog: window.HTMLDialogElement,
      'container queries': css('container-type', 'size'),
      ':has()': css('selector(:has(a))'),
      // No browser offers this at an insecure address, which the app explains itself.
      randomUUID: !window.isSecureContext || crypto.randomUUID,
    };
    return Object.keys(has).filter(function (name) {
      return !has[name];
    });
  }

  function refuse(detail) {
    var root = document.getElementById('root');
    if (root.firstChild) return;
    var page = root.appendChild(document.createElement('main'));
    page.id = 'too-old';
    page.className = 'narrow stack';
    WORDS.concat([['en', 'code', detail]]).forEach(function (words) {
      var line = page.appendChild(document.createElement(words[1]));
      line.lang = words[0];
      line.textContent = words[2];
    });
  }

  if (lacking().length > 0) refuse(lacking().join(', '));
  // The app's script could not be parsed.
  window.addEventListener('error', (event) => {
    if (event.error instanceof SyntaxError) refuse(event.message);
  });
})();
