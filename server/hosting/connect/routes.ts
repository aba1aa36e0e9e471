import { Hono } from 'hono';
import { parseAccept } from 'hono/utils/accept';
import { matchLanguage } from '../../../shared/words/languages.ts';
import { wordsIn } from '../../core/words.ts';
import { guidePage, TABLET_KINDS } from './page.ts';
import { guideUrl, type Reach } from './reach.ts';
import { STYLE } from './style.ts';

async function qrImage(text: string): Promise<Response> {
  const { default: qrcode } = await import('qrcode');
  const headers = { 'Content-Type': 'image/svg+xml' };
  return new Response(await qrcode.toString(text, { type: 'svg' }), { headers });
}

/** The guide that takes a tablet from its box to enrolled. It needs no sign-in and no script. */
export function connectGuide(reach: Reach): Hono {
  return new Hono()
    .basePath('/connect')
    .use(async (http, next) => {
      await next();
      http.header('Cache-Control', 'no-store');
    })
    .get('/', (http) => {
      // Safari on an iPad says that it is a Mac.
      const likely = /iPad|iPhone|Macintosh/.test(http.req.header('user-agent') ?? '')
        ? 'ipad'
        : 'android';
      const kind = TABLET_KINDS.find((each) => each === http.req.query('tablet')) ?? likely;
      const accepted = parseAccept(http.req.header('accept-language') ?? '').map(
        ({ type }) => type,
      );
      const language = matchLanguage([http.req.query('lang'), ...accepted]);
      return http.html(guidePage(wordsIn(language), kind, reach));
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
