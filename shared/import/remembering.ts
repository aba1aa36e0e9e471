const MAX_TEXTS = 20_000;
const MAX_LENGTH = 200;

/**
 * Keeps what `read` gives for each short text. A sheet says the same things over and over, and the
 * console reads all of it again after each correction. Callers must not change the results.
 */
export function remembering<Result>(read: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    if (text.length > MAX_LENGTH) return read(text);
    if (results.has(text)) return results.get(text) as Result;
    if (results.size === MAX_TEXTS) results.clear();
    const result = read(text);
    results.set(text, result);
    return result;
  };
}
