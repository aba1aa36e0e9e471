import { useEffect, useEffectEvent } from 'react';
import { burstText, type Key, PAUSE_MS } from './burst.ts';

type Box = HTMLInputElement | HTMLTextAreaElement;

function boxOf(target: EventTarget | null): Box | undefined {
  const isBox = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  return isBox && target.selectionStart !== null ? target : undefined;
}

/** True while the focus is in a box for words, where a scan may be meant as text. */
export function isWriting(): boolean {
  const box = boxOf(document.activeElement);
  return box !== undefined && box.inputMode !== 'none';
}

/** What a run of keys has put into text boxes. */
interface Spill {
  box: Box;
  before: string;
  text: string;
}

/** The next reading's box can replace the first in mid-run, and is given what was typed so far. */
function takeBack({ box, before, text }: Spill): void {
  const now = box.isConnected ? box : boxOf(document.activeElement);
  if (!now) return;
  const rest = now.value.endsWith(text) ? now.value.slice(0, -text.length) : now.value;
  // By the prototype's setter, which React does not watch, so that it takes the event for a change.
  Reflect.set(Object.getPrototypeOf(now), 'value', now === box ? before : rest, now);
  now.dispatchEvent(new Event('input', { bubbles: true }));
}

export interface WedgeListener {
  /** Whether this is a tag. If not, its keys have their usual effect. */
  isTag(text: string): boolean;
  onTag(text: string): void;
}

/**
 * A wedge scanner is a keyboard, and only its speed gives it away. So keys are never held up, and
 * once they prove to be a tag they are taken back, and their Enter goes nowhere.
 */
function watchWedge({ isTag, onTag }: WedgeListener, signal: AbortSignal): void {
  let run: Key[] = [];
  let spill: Spill | undefined;
  let timer: number | undefined;

  function forget(): void {
    clearTimeout(timer);
    [run, spill] = [[], undefined];
  }

  function end(): boolean {
    const [text, spilt] = [burstText(run), spill];
    forget();
    if (!text || !isTag(text)) return false;
    if (spilt) takeBack(spilt);
    onTag(text);
    return true;
  }

  function onKey(event: KeyboardEvent): void {
    const { key, repeat, timeStamp: atMs } = event;
    const ends = key === 'Enter' || key === 'Tab';
    const isShortcut = (event.ctrlKey && !event.altKey) || event.metaKey;
    if (repeat || key === 'Backspace') forget();
    if (repeat || isShortcut || !(ends || key?.length === 1)) return;
    if (atMs - (run.at(-1)?.atMs ?? atMs) > PAUSE_MS) end();
    // A space in a code must not press the button that has the focus.
    if (key === ' ' && run.length > 0 && !boxOf(event.target)) event.preventDefault();
    run.push({ text: ends ? '' : key, atMs });
    clearTimeout(timer);
    if (!ends) timer = window.setTimeout(end, PAUSE_MS);
    else if (end()) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  function onInput({ target, data }: InputEvent): void {
    const box = boxOf(target);
    if (!box || run.length === 0) return;
    spill ??= { box, before: box.value, text: '' };
    spill.text += data ?? '';
  }

  addEventListener('keydown', onKey, { capture: true, signal });
  addEventListener('beforeinput', onInput, { capture: true, signal });
  // So that a tap on Save cannot keep a code that has no Enter.
  addEventListener('pointerdown', end, { capture: true, signal });
  signal.addEventListener('abort', forget);
}

export function useWedge(listener: WedgeListener): void {
  const isTag = useEffectEvent(listener.isTag);
  const onTag = useEffectEvent(listener.onTag);
  useEffect(() => {
    const stop = new AbortController();
    watchWedge({ isTag, onTag }, stop.signal);
    return () => stop.abort();
  }, []);
}
