/** A failure that the person at the terminal can act on. The CLI prints its message alone. */
export class UserError extends Error {
  override name = 'UserError';
}

/** A path that is missing, read-only, full or another user's is the user's to put right. */
export async function explainingFileErrors<T>(lead: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const fromFileSystem = error instanceof Error && 'syscall' in error && !('address' in error);
    throw fromFileSystem ? new UserError(`${lead}: ${error.message}`, { cause: error }) : error;
  }
}
