import { z } from 'zod';
import { CHECKS } from '../domain/checks/names.ts';
import { foldText } from '../domain/fold-text.ts';
import { VERSIONS } from '../domain/operations.ts';
import { readTypedDay } from '../domain/typed-time.ts';
import { checkName } from './checks.ts';
import { blankable, countryCode, idParams, line, readRevision } from './fields.ts';
import { MAX_QUESTIONS } from './protocol.ts';
import { routes } from './route.ts';

export const MAX_QUESTION_LENGTH = 300;

const question = z.object({ id: z.string(), text: z.string(), required: z.boolean() });

export const requirements = z.object({
  checks: z.array(z.enum(CHECKS)).describe('The checks that must pass'),
  interfaceVersions: z.array(
    z.object({
      version: z.enum(VERSIONS),
      endsOn: z.string().optional().describe('The last day on which a submission may use it, in UTC'),
    }),
  ),
  questions: z.array(question),
});

export const unmet = z.object({
  checks: z.array(z.enum(CHECKS)).describe('The required checks that have not passed'),
  interfaceVersions: z
    .array(z.object({ version: z.string(), endedOn: z.string().optional(), usedBy: z.array(z.string()) }))
    .describe('The versions that are not accepted, each with the test cases and checks whose calls used it'),
  questions: z.array(question).describe('The required questions that the protocol must still answer'),
});

export const typedDay = line(40)
  .refine(readTypedDay, 'Enter a date that exists, as in 31.12.2027.')
  .overwrite((text) => readTypedDay(text) ?? text);

export const questionsToSave = z
  .array(z.object({ text: line(MAX_QUESTION_LENGTH), required: z.boolean() }))
  .max(MAX_QUESTIONS)
  .superRefine((questions, context) => {
    const texts = questions.map(({ text }) => foldText(text));
    for (const [index, text] of texts.entries()) {
      const first = texts.indexOf(text);
      if (text && first < index)
        context.addIssue({ code: 'custom', path: [index, 'text'], message: `This is question ${first + 1} again.` });
    }
  });

export const CHOOSE_A_VERSION = 'Accept at least one interface version.';

const requirementsToSave = z.object({
  checks: z.array(checkName).max(20),
  interfaceVersions: z
    .array(z.object({ version: line(20).toLowerCase().pipe(z.enum(VERSIONS)), endsOn: blankable(typedDay) }))
    .min(1, CHOOSE_A_VERSION)
    .refine((list) => new Set(list.map(({ version }) => version)).size === list.length, 'Name each version only once.'),
  questions: questionsToSave,
  allVersionsMayEnd: z.boolean().default(false).describe('Must be true if every accepted version has an end date'),
  revision: readRevision,
});
export type RequirementsToSave = z.output<typeof requirementsToSave>;

export const requirementRoutes = routes({
  ofActiveCountry: {
    method: 'GET',
    path: '/baseline/requirements',
    summary: 'What the active country requires of a baseline that starts now',
    access: 'pipeline',
    topic: 'site',
    response: requirements,
  },
  forReuse: {
    method: 'GET',
    path: '/baseline/status/:id/reuse',
    summary: 'What another country requires, and what the run of this baseline still lacks for it. Changes nothing',
    access: 'pipeline',
    topic: 'baselines',
    params: idParams,
    query: z.object({ country: countryCode }),
    response: z.object({ requirements: requirements.nullable(), unmet }),
  },
  list: {
    method: 'GET',
    path: '/console/requirements',
    summary: 'The requirements of the reviewer’s countries',
    access: 'reviewer',
    topic: 'site',
    response: z.array(
      z.object({
        code: z.string(),
        name: z.string(),
        takesPart: z.boolean(),
        requirements,
        mayEdit: z.boolean(),
        revision: z.string(),
      }),
    ),
  },
  save: {
    method: 'PUT',
    path: '/console/countries/:code/requirements',
    summary: 'Set the requirements for a country’s new baselines. A reviewer needs the right to edit them',
    access: 'reviewer',
    params: z.object({ code: countryCode }),
    body: requirementsToSave,
  },
});
