import * as z from 'zod';

/** In rising order: each may do all that the ones before it may. */
export const ROLES = ['viewer', 'supervisor', 'admin'] as const;
export type Role = (typeof ROLES)[number];

export function allows(role: Role, needed: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(needed);
}

/** A role is checked at the site that the path names; `user` is anyone who is signed in. */
export type Access = 'public' | 'tablet' | 'user' | Role;

/** One route. The server, the console and the API description are all made from these. */
export interface Endpoint {
  method: 'get' | 'post' | 'put' | 'delete';
  /** Below /api/v1. A `{name}` that ends in "id" must be a UUID. */
  path: string;
  summary: string;
  access: Access;
  /** It is also open to a tablet whose enrolment was lost, and that no admin has let back in. */
  takesReturningTablets?: boolean;
  query?: z.ZodObject;
  /** Named in lower case. The route checks them. */
  headers?: z.ZodObject;
  body?: z.ZodType | 'bytes';
  /** After decompression. The default is 1 MB. */
  maxBodyBytes?: number;
  /** JSON of this shape, or a file of this media type. */
  response: z.ZodType | string;
  /** What a 204 means, if it can give one. */
  noContent?: string;
}

export function endpoint<const E extends Endpoint>(definition: E): E {
  return definition;
}

type ParamNames<Path> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Name | ParamNames<Rest>
  : never;

export type ParamsOf<E extends Endpoint> = Record<ParamNames<E['path']>, string>;
export type QueryOf<E extends Endpoint> = E extends { query: infer Q } ? z.infer<Q> : undefined;
export type BodyOf<E extends Endpoint> = E extends { body: infer B }
  ? B extends 'bytes'
    ? Uint8Array<ArrayBuffer>
    : z.infer<B>
  : undefined;
export type ResultOf<E extends Endpoint> = E['response'] extends string
  ? Response
  : z.infer<E['response']>;

export const API_ROOT = '/api/v1';

export function pathOf(path: string, params: Record<string, string> = {}): string {
  return API_ROOT + path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(params[name] ?? ''));
}

export const done = z.object({});

/** Lists run newest first; pass a page's `next` as `before` to get the following one. */
export const pageQuery = z.object({
  before: z.coerce.number().int().min(1).optional(),
  limit: z.coerce.number().int().min(1).max(500).optional(),
});
export type PageQuery = z.infer<typeof pageQuery>;

export interface Page<Item> {
  items: Item[];
  next: number | null;
}

export function pageOf<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({ items: z.array(item), next: z.int().nullable() });
}
