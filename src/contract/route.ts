import type { z } from 'zod';
import type { Topic } from './live.ts';

/**
 * Who may call a route.
 * - `pipeline`: a supplier's sign-in, or one of its API tokens.
 * - `link`: a supplier's sign-in, or a token in the query (its download token, or a link token of this `linkKind`).
 * - `download`: the same as `link`, or an API token.
 * - `reviewer`: any member of staff, within its countries.
 * - `demo`: a caller on the demo's own machine, or anyone who has its inbox key.
 */
export type Access = 'public' | 'supplier' | 'pipeline' | 'link' | 'download' | 'reviewer' | 'admin' | 'demo';

/** A link on a page can be copied and shared, so its token gives access to only one kind of file. */
export const LINK_KINDS = ['document', 'standardSet', 'baselineSet', 'callLog'] as const;
export type LinkKind = (typeof LINK_KINDS)[number];

export type ThrottleName =
  | 'signIn'
  | 'registration'
  | 'companyCheck'
  | 'invitationLinks'
  | 'passwordReset'
  | 'certificate'
  | 'mail'
  | 'guestReplies'
  | 'captcha'
  | 'rendering';

export interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Below /api, unless `outsideApi`. */
  path: string;
  outsideApi?: true;
  summary: string;
  access: Access;
  /** For a supplier's route: the row of the table in roles.ts that the caller's role must have. */
  needs?: 'read' | 'test' | 'manage';
  /** A caller who lacks that permission may still use the route with its own id. */
  openForOwnId?: true;
  linkKind?: LinkKind;
  params?: z.ZodObject;
  query?: z.ZodObject;
  /** Sent as base64 of JSON in the query parameter `q`. */
  q?: z.ZodType;
  body?: z.ZodType;
  /** The body is sent as form data. */
  multipart?: true;
  /** `file` for a download. Without a response the answer is `{}`. */
  response?: z.ZodType | 'file';
  /** With `format=csv` in its query, the answer is a file instead. */
  orCsv?: true;
  status?: 201;
  captcha?: true;
  /** The rate limit, which is counted for each IP address. */
  throttle?: ThrottleName;
  /** Pages fetch this route again when a live event with this topic arrives. */
  topic?: Topic;
}

export function routes<const Table extends Record<string, Route>>(table: Table): Table {
  return table;
}

export function fullPath({ path, outsideApi }: Route): string {
  return outsideApi ? path : `/api${path}`;
}

type Part = 'params' | 'query' | 'q' | 'body';

type Sent<R extends Route> = { [P in Part & keyof R]: z.input<R[P]> };
/** A query without a required parameter, or a body that may be missing. */
type OptionalPart<R extends Route> = {
  [P in keyof Sent<R>]: (P extends 'query' ? Record<never, never> : null) extends Sent<R>[P] ? P : never;
}[keyof Sent<R>];

/** What a caller sends. */
export type RouteInput<R extends Route> = Omit<Sent<R>, OptionalPart<R>> & Partial<Sent<R>>;
/** What a handler receives after validation. */
export type CheckedInput<R extends Route> = { [P in Part & keyof R]: z.output<R[P]> };
/** The JSON that a caller receives. */
export type RouteAnswer<R extends Route> = R['response'] extends z.ZodType ? z.input<R['response']> : unknown;
