export const DOCUMENT_DATABASE = 'shiftcheck-documents';
export const FETCHED_PHOTO_DATABASE = 'shiftcheck-fetched-photos';

export function isDiskFull(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'QuotaExceededError';
}

/** The whole database, since deleting records may free their room only later. */
function drop(name: string): Promise<unknown> {
  return new Promise((resolve) => {
    const request = indexedDB.deleteDatabase(name);
    request.onsuccess = resolve;
    request.onerror = resolve;
    // A frozen tab may hold it open, and the operator must not be left waiting.
    request.onblocked = () => setTimeout(resolve, 2000);
  });
}

/** What was fetched can be fetched again and work cannot, so on a full disk it goes first (T16). */
export async function makingRoom<T>(write: () => Promise<T>): Promise<T> {
  try {
    return await write();
  } catch (error) {
    if (!isDiskFull(error)) throw error;
    await Promise.all([DOCUMENT_DATABASE, FETCHED_PHOTO_DATABASE].map(drop));
    return write();
  }
}
