import type { Readable } from 'node:stream';
import type { z } from 'zod';
import type { TeamRole } from '../../../contract/roles.ts';
import type { Access, CheckedInput, Route } from '../../../contract/route.ts';
import type { StaffRole } from '../../../contract/vocabulary.ts';

export interface SupplierCaller {
  userId: string;
  supplierId: string;
  email: string;
  /** Read at each request. An API token has the role of the person who made it. */
  role: TeamRole;
  /** The active software country. */
  country: string;
  /** Shared by the tokens of one sign-in. For an API token, its own id. */
  signInId: string;
  isApiToken?: true;
}

export interface StaffCaller {
  staffId: string;
  email: string;
  name: string;
  title: string | null;
  role: StaffRole;
  countries: string[];
  editsRequirementsOf: string[];
  tokenHash: string;
}

type CallerFor<A extends Access> = A extends 'supplier' | 'pipeline' | 'link' | 'download'
  ? SupplierCaller
  : A extends 'reviewer' | 'admin'
    ? StaffCaller
    : undefined;

export interface FileAnswer {
  name: string;
  type: string;
  content: Buffer | Readable;
}

type AnswerFor<R extends Route> = R['response'] extends 'file'
  ? FileAnswer
  : R['response'] extends z.ZodType
    ? z.output<R['response']> | (R['orCsv'] extends true ? FileAnswer : never)
    : unknown;

export type Call<R extends Route> = CheckedInput<R> & {
  caller: CallerFor<R['access']>;
  ip: string;
  proxyProblem: string | undefined;
};

export interface Endpoint {
  route: Route;
  handler(call: object): Promise<unknown>;
}

export function endpoint<R extends Route>(route: R, handler: (call: Call<R>) => Promise<AnswerFor<R>>): Endpoint {
  return { route, handler };
}
