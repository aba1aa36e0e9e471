import type { Session } from '../../../shared/access/api.ts';

export type User = Session['user'];

/** Who a console user is. Only this folder knows better-auth; what they may do is ours. */
export interface Identity {
  userOf(headers: Headers): Promise<User | undefined>;
  /** These two give the headers that set the session's cookie. */
  signIn(email: string, password: string): Promise<Headers>;
  signOut(headers: Headers): Promise<Headers>;
  sso: Sso | undefined;
}

export interface OidcSettings {
  issuer: string;
  clientId: string;
  clientSecret: string;
  /** The claim that holds the address by which an admin added the person. */
  emailClaim: string;
  sessionHours: number;
}

export interface Sso {
  /** The provider's address as JSON, with the cookie that ties the answer to this browser. */
  start(page?: string): Promise<Response>;
  finish(callback: Request): Promise<Response>;
}
