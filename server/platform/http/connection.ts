import type { Context } from 'hono';

/** What the listener tells the app about a request. */
export interface Connection {
  address: string;
}

export function addressOf(http: Context): string {
  return (http.env as Connection | undefined)?.address ?? 'in-process';
}
