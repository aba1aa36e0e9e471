// Runs before the app, in any browser, so it keeps to the JavaScript of 2009 and is not bundled.
// biome-ignore-all lint/complexity/useArrowFunction: an old browser could not parse one.
// biome-ignore-all lint/style/useTemplate: an old browser could not parse one.
(function () {
  var NEEDS = 'Chrome 111, Safari 16.4 (iOS 16.4), Firefox 121';
  // Lines of [language, element, text], which the build takes from the catalogues.
  var WORDS = JSON.parse(document.querySelector('[data-words]').getAttribute('data-words'));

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
      line.textContent = words[2].replace('{browsers}', NEEDS);
    });
  }

  if (lacking().length > 0) refuse(lacking().join(', '));
  // The app's script could not be parsed.
  window.addEventListener('error', function (event) {
    if (event.error instanceof SyntaxError) refuse(event.message);
  });
})();
