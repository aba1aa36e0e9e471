import type { Messages } from '@lingui/core';
import { useSyncExternalStore } from 'react';
import { type Language, matchLanguage } from '../../shared/words/languages.ts';
import { createWords, type Words } from '../../shared/words/words.ts';

/**
 * The build cuts each catalogue down to the messages that this app uses, in two parts: those of its
 * first script, and those of the scripts that it loads later (scripts/words/vite-plugin.ts).
 */
const PARTS = {
  first: import.meta.glob<Messages>('../../shared/words/*.po', {
    query: '?first',
    import: 'default',
  }),
  rest: import.meta.glob<Messages>('../../shared/words/*.po', {
    query: '?rest',
    import: 'default',
  }),
};
type Part = keyof typeof PARTS;

const CHOICE_KEY = 'language';

const loaded: Partial<Record<Language, Messages>> = {};
const watchers = new Set<() => void>();
let current = createWords('en', {});
let wanted: Language | undefined;

async function load(language: Language, parts: Part[]): Promise<Messages> {
  const file = `../../shared/words/${language}.po`;
  const messages = await Promise.all(parts.map((part) => PARTS[part][file]?.()));
  loaded[language] ??= {};
  return Object.assign(loaded[language], ...messages);
}

/** Of two calls that overlap, the later wins. If it fails, the language stays as it was. */
async function showLanguage(language: Language, parts: Part[] = ['first', 'rest']): Promise<void> {
  wanted = language;
  const messages = await load(language, parts);
  if (wanted !== language) return;
  current = createWords(language, messages);
  document.documentElement.lang = language;
  for (const watcher of watchers) watcher();
}

/** Loads the reader's language, or English if that fails. Nothing can be drawn before it ends. */
export async function startWords(parts?: Part[]): Promise<void> {
  const language = matchLanguage([localStorage.getItem(CHOICE_KEY), ...navigator.languages]);
  await showLanguage(language, parts).catch(() => showLanguage('en', parts));
}

/** Waits for a script that is loaded on demand, and for the words that it may use. */
export async function withWords<Script>(loading: Promise<Script>): Promise<Script> {
  const [script] = await Promise.all([loading, load(current.language, ['rest'])]);
  return script;
}

export async function chooseLanguage(language: Language): Promise<void> {
  await showLanguage(language);
  localStorage.setItem(CHOICE_KEY, language);
}

function watch(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

export function useWords(): Words {
  return useSyncExternalStore(watch, () => current);
}

export function useLanguage(): Language {
  return useWords().language;
}
