/** Any answer from here shows that there is signal. It touches no database, and has no body. */
export const PING_PATH = '/api/v1/ping';
