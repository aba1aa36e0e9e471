import type { Plugin, Rolldown } from 'vite';
import { compileCatalogue, wordsIn } from '../../server/core/words.ts';
import { LANGUAGES, type Language } from '../../shared/words/languages.ts';
import { idsUsedIn } from './usage.ts';

type Chunk = Rolldown.RenderedChunk;

const CATALOGUE_PART = /([\w-]+)\.po\?(first|rest)$/;

function codeOf(chunks: Iterable<Chunk>): string {
  return [...chunks]
    .flatMap(({ modules }) => Object.entries(modules))
    .map(([id, { code }]) => (CATALOGUE_PART.test(id) ? '' : code))
    .join('\n');
}

/** The entries, and all that they import before they run. */
function firstChunks(chunks: Record<string, Chunk>): Set<Chunk> {
  const first = new Set(Object.values(chunks).filter(({ isEntry }) => isEntry));
  for (const { imports } of first) {
    for (const name of imports) if (chunks[name]) first.add(chunks[name]);
  }
  return first;
}

/** A browser that is too old to load a catalogue is told so in every language. */
function tooOldWords(): string {
  const lines = LANGUAGES.map(wordsIn).flatMap((t, index) => [
    [t.language, index === 0 ? 'h1' : 'h2', t('tooOld.title')],
    [t.language, 'p', t('tooOld.update', { browsers: '{browsers}' })],
    [t.language, 'p', t('tooOld.keepData')],
  ]);
  return JSON.stringify(lines).replace(/[&']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** Compiles the catalogues that web/ui/words.ts imports, and keeps the messages that the app uses. */
export function words(): Plugin {
  return {
    name: 'words',
    load(id) {
      const language = CATALOGUE_PART.exec(id)?.[1] as Language | undefined;
      return language && `export default ${JSON.stringify(compileCatalogue(language))}`;
    },
    renderChunk(_code, { facadeModuleId }, _options, { chunks }) {
      const [, language, part] = CATALOGUE_PART.exec(facadeModuleId ?? '') ?? [];
      if (!language) return;
      const messages = compileCatalogue(language as Language);
      const used = idsUsedIn(codeOf(Object.values(chunks)), Object.keys(messages));
      const first = idsUsedIn(codeOf(firstChunks(chunks)), used);
      const ids = part === 'first' ? first : used.filter((id) => !first.includes(id));
      const kept = Object.fromEntries(ids.map((id) => [id, messages[id]]));
      return { code: `export default ${JSON.stringify(kept)}`, map: null };
    },
    transformIndexHtml: (html) => html.replace('"TOO_OLD_WORDS"', () => `'${tooOldWords()}'`),
  };
}
