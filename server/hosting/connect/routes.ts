import { Hono } from 'hono';
import { languageDetector } from 'hono/language';
import { guidePage, TABLET_KINDS } from './page.ts';
import { guideUrl, type Reach } from './reach.ts';
import { STRINGS } from './strings.ts';
import { STYLE } from './style.ts';

async function qrImage(text: string): Promise<Response> {
  const { default: qrcode } = await import('qrcode');
  const headers = { 'Content-Type': 'image/svg+xml' };
  return new Response(await qrcode.toString(text, { type: 'svg' }), { headers });
}

/** The guide that takes a tablet from its box to enrolled. It needs no sign-in and no script. */
export function connectGuide(reach: Reach): Hono {
  const detectLanguage = languageDetector({
    supportedLanguages: Object.keys(STRINGS),
    fallbackLanguage: 'en',
    order: ['querystring', 'header'],
    convertDetectedLanguage: (tag) => tag.slice(0, 2),
    caches: false,
  });
  return new Hono()
    .basePath('/connect')
    .use(async (http, next) => {
      await next();
      http.header('Cache-Control', 'no-store');
    })
    .get('/', detectLanguage, (http) => {
      // Safari on an iPad says that it is a Mac.
      const likely = /iPad|iPhone|Macintosh/.test(http.req.header('user-agent') ?? '')
        ? 'ipad'
        : 'android';
      const kind = TABLET_KINDS.find((each) => each === http.req.query('tablet')) ?? likely;
      return http.html(guidePage(http.get('language') === 'zh' ? 'zh' : 'en', kind, reach));
    })
    .get('/guide.css', (http) => http.body(STYLE, 200, { 'Content-Type': 'text/css' }))
    .get('/guide.svg', () => qrImage(guideUrl(reach)))
    .get('/app.svg', () => qrImage(reach.origin))
    .get('/shiftcheck.crt', (http) =>
      reach.authority
        ? http.body(reach.authority.toString(), 200, {
            'Content-Type': 'application/x-x509-ca-cert',
            'Content-Disposition': 'attachment; filename="shiftcheck.crt"',
          })
        : http.notFound(),
    )
    .get('/*', (http) => http.redirect('/connect'));
}
