/** The guide's own style sheet, since nothing else is served before the CA is trusted. */
export const STYLE = `
:root { color-scheme: light dark; --strong: #173a5a; --quiet: color-mix(in srgb, CanvasText 6%, Canvas); }
@media screen and (prefers-color-scheme: dark) { :root { --strong: #a9cff5; } }
* { box-sizing: border-box; }
body { max-width: 44rem; margin: 0 auto; padding: 1.5rem 1rem; background: var(--quiet);
  font: 18px/1.45 system-ui, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; }
h1, h2, p, ol, ul { margin: 0; }
h1 { font-size: 1.5em; }
h2 { font-size: 1.2em; }
ol, ul { padding-left: 1.4em; }
li + li { margin-top: 0.5em; }
main, section, .words { display: grid; gap: 14px; align-content: start; }
header, nav, .beside { display: flex; flex-wrap: wrap; gap: 12px; }
header { align-items: center; }
header h1 { flex: auto; }
nav a { flex: 1; }
section { padding: 1rem; border-radius: 10px; background: Canvas; break-inside: avoid; }
.words { flex: 1 1 18rem; }
a { display: grid; place-items: center; justify-self: start; min-width: 56px; min-height: 56px; padding: 0 1em;
  border: 1px solid var(--strong); border-radius: 10px; color: var(--strong); font-weight: 600; text-decoration: none; }
a.primary, a[aria-current] { background: var(--strong); color: Canvas; }
:focus-visible { outline: 3px solid var(--strong); outline-offset: 2px; }
summary { padding: 15px 0; font-weight: 600; cursor: pointer; }
code { display: block; padding: 0.6em; border-radius: 6px; background: var(--quiet);
  font: 1em ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; }
`;
