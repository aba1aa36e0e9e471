import type { Messages } from '@lingui/core';
import { createContext, useSyncExternalStore } from 'react';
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

const DEVICE_LANGUAGE = 'language';

const loaded: Partial<Record<Language, Messages>> = {};
const watchers = new Set<() => void>();
let current = createWords('en', {});
let wanted: Language | undefined;
let started: Promise<void> | undefined;

async function load(language: Language, parts: Part[]): Promise<Messages> {
  const file = `../../shared/words/${language}.po`;
  const messages = await Promise.all(parts.map((part) => PARTS[part][file]?.()));
  loaded[language] ??= {};
  return Object.assign(loaded[language], ...messages);
}

async function activate(language: Language, parts: Part[] = ['first', 'rest']): Promise<void> {
  wanted = language;
  const messages = await load(language, parts);
  if (wanted !== language) return;
  current = createWords(language, messages);
  document.documentElement.lang = language;
  for (const watcher of watchers) watcher();
}

/** What was picked on this device for nobody in particular, or else what its browser asks for. */
export function deviceLanguage(): Language {
  return matchLanguage([localStorage.getItem(DEVICE_LANGUAGE), ...navigator.languages]);
}

export interface LanguageKeeper {
  /** The name of the operator whose language a pick becomes. */
  owner?: string;
  keep(picked: Language): void | Promise<void>;
}

/** Unless a screen says otherwise, a language that is picked is the device's. */
export const KeepLanguageContext = createContext<LanguageKeeper>({
  keep: (picked) => localStorage.setItem(DEVICE_LANGUAGE, picked),
});

/** Loads a language, or English if that fails. Nothing can be drawn before it ends. */
export function startWords(language = deviceLanguage(), parts?: Part[]): Promise<void> {
  started = activate(language, parts).catch(() => activate('en', parts));
  return started;
}

/** Fails if the language cannot be had, and shows nothing new either way. */
export async function loadLanguage(language: Language): Promise<void> {
  await load(language, ['first', 'rest']);
}

/** Of two calls that overlap, the later wins. If it fails, the language stays as it was. */
export async function showLanguage(language: Language): Promise<void> {
  if (language === current.language) wanted = language;
  else await activate(language);
}

/** Waits for a script that is loaded on demand, and for the words that it may use. */
export async function withWords<Script>(loading: Promise<Script>): Promise<Script> {
  const words = started?.then(() => load(current.language, ['rest']));
  const [script] = await Promise.all([loading, words]);
  return script;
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
