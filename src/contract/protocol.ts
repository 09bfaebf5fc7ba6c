// The online baseline protocol. Its fields and labels are defined once, for the form, the PDF and the reviewer's page.
import { z } from 'zod';
import { type Question, unansweredQuestions } from '../domain/checks/requirements.ts';
import { formatDateTime } from '../domain/time.ts';
import { blankable, email, line, paragraphs, personName, RUN_DESPITE_FIELD_ERRORS } from './fields.ts';
import { MESSAGES } from './messages.ts';

export const PROTOCOL_VERSION = '5.0';
export const PROTOCOL_DATE = '14/01/2019';

export const CHAPTERS = [
  'Intro',
  'Change history',
  'Test info',
  'Contact',
  'Results',
  'Recommendations',
  'Approval',
  'Appendix',
  'Submit',
] as const;

export const PROTOCOL_INTRO =
  'This protocol records that one version of one product was tested against the sandbox with a baseline test pack, and records the result. It is sent to the national medicines verification organisation (NMVO) of the country, which approves it or gives feedback. Every step of every test case must be run. The sandbox’s log of those steps is submitted with the protocol, and neither can be changed afterwards.';
export const CHANGE_HISTORY = `Document version ${PROTOCOL_VERSION}, dated ${PROTOCOL_DATE}. This is the current version.`;

const PASS_OR_FAIL = { pass: 'Passed', fail: 'Failed' };
const YES_OR_NO = { yes: 'Yes', no: 'No' };

export interface ProtocolField {
  label: string;
  kind?: 'long' | 'time' | 'email' | 'name' | typeof PASS_OR_FAIL | typeof YES_OR_NO;
  optional?: true;
  hint?: string;
}

export const TEST_INFO_FIELDS = {
  productName: { label: 'Product name' },
  productVersions: { label: 'Product versions' },
  interfaceVersion: { label: 'Interface version' },
  responsibleNmvo: { label: 'Responsible NMVO' },
  environment: { label: 'NMVS environment used' },
  plannedMarketIntroduction: { label: 'Planned market introduction', hint: 'A date or a period, such as March 2027' },
  comments: { label: 'Additional comments', kind: 'long', optional: true },
} satisfies Record<string, ProtocolField>;

export const CONTACT_FIELDS = {
  companyName: { label: 'Company name' },
  companyAddress: { label: 'Company address' },
  firstName: { label: 'First name', kind: 'name' },
  lastName: { label: 'Last name', kind: 'name' },
  role: { label: 'Position or role' },
  address: { label: 'Address of the contact person' },
  email: { label: 'E-mail address', kind: 'email' },
  phone: { label: 'Phone' },
} satisfies Record<string, ProtocolField>;

export const RESULT_FIELDS = {
  tester: { label: 'Tester' },
  testedAt: { label: 'Date and time tested', kind: 'time' },
  result: { label: 'Result', kind: PASS_OR_FAIL },
  relevantForProduction: { label: 'Relevant for production', kind: YES_OR_NO },
  comment: { label: 'Comment', kind: 'long', optional: true },
} satisfies Record<string, ProtocolField>;

export const APPENDIX_FIELDS = {
  description: { label: 'Description' },
  applicableInProduction: { label: 'Applicable in production environments', kind: YES_OR_NO },
  testDate: { label: 'Test date', kind: 'time' },
  systemDate: { label: 'System date', kind: 'time' },
  tester: { label: 'Tester' },
  result: { label: 'Result', kind: PASS_OR_FAIL },
  incidentNumber: { label: 'Incident number', optional: true },
  testPack: { label: 'Test pack used' },
  setupProcedure: { label: 'Setup procedure', kind: 'long' },
  hardware: { label: 'Hardware', kind: 'long' },
  additionalSoftware: { label: 'Additional software', kind: 'long', optional: true },
  proceduralRequirements: { label: 'Procedural requirements', kind: 'long', optional: true },
  serialNumbers: { label: 'Serial numbers used', kind: 'long' },
  steps: { label: 'Steps', kind: 'long' },
  stepResults: { label: 'Result of the steps', kind: 'long' },
  comments: { label: 'Comments', kind: 'long', optional: true },
} satisfies Record<string, ProtocolField>;

export const RECOMMENDATION_FIELDS = {
  recommendations: { label: 'Recommendations', kind: 'long', optional: true },
} satisfies Record<string, ProtocolField>;

export const APPROVAL_FIELDS = {
  printName: { label: 'Print name' },
  title: { label: 'Title' },
  role: { label: 'Role' },
  date: { label: 'Date' },
  signature: { label: 'Signature', hint: 'Your typed name counts as your signature' },
} satisfies Record<string, ProtocolField>;

type FieldValues<Fields> = Partial<Record<keyof Fields, string | undefined>>;

const time = z.iso.datetime({ local: true, offset: true });

/** In a protocol, a time without an offset is in UTC. */
function withOffset(text: string): string {
  return /^\d{4}-\d\d-\d\dT[\d:.]+$/.test(text) ? `${text}Z` : text;
}

function valueSchema({ kind }: ProtocolField): z.ZodType<string, string> {
  if (typeof kind === 'object') return z.enum(Object.keys(kind));
  if (kind === 'time') return line(40).pipe(time);
  return { long: paragraphs(4000), email, name: personName, line: line(500) }[kind ?? 'line'];
}

type Shape<Fields> = Record<keyof Fields, z.ZodOptional<z.ZodType<string | undefined, string | null>>>;

function shapeOf<Fields extends Record<string, ProtocolField>>(fields: Fields, allOptional = false): Shape<Fields> {
  const entries = Object.entries(fields).map(([name, field]) => [
    name,
    field.optional || allOptional ? blankable(valueSchema(field)) : valueSchema(field),
  ]);
  return Object.fromEntries(entries);
}

export const MAX_QUESTIONS = 20;
/** All answers must fit into one field of an upload's form. */
export const MAX_ANSWER_LENGTH = 1000;

/** The answers to a country's own questions. The server stores its own text of each `question` with the answer. */
export const countryAnswers = z
  .array(z.object({ id: line(64), question: z.string().optional(), answer: blankable(paragraphs(MAX_ANSWER_LENGTH)) }))
  .max(MAX_QUESTIONS);
export type CountryAnswer = z.output<typeof countryAnswers>[number];

/** For a form, which has one entry for each question. */
export function answersTo(questions: Question[]): typeof countryAnswers {
  return countryAnswers.superRefine((answers, context) => {
    const unanswered = unansweredQuestions(questions, answers);
    for (const [index, { id }] of answers.entries()) {
      if (unanswered.some((question) => question.id === id))
        context.addIssue({ code: 'custom', path: [index, 'answer'], message: MESSAGES.required });
    }
  });
}

/** With `chapter8Required`, the appendix must be filled in for every case. */
export function protocolSchema(chapter8Required: boolean, questions: Question[] = []) {
  const testCase = line(10);
  return z.object({
    testInfo: z.object(shapeOf(TEST_INFO_FIELDS)),
    answers: answersTo(questions).optional(),
    contact: z
      .object(shapeOf(CONTACT_FIELDS))
      .refine(({ phone }) => !phone || /^[+\d(][\d ()./+-]{5,}( ?(ext\.?|x) ?\d+)?$/.test(phone), {
        ...RUN_DESPITE_FIELD_ERRORS,
        path: ['phone'],
        error: MESSAGES.phone,
      }),
    results: z
      .array(z.object({ testCase, ...shapeOf(RESULT_FIELDS) }))
      .min(1)
      .max(50),
    ...shapeOf(RECOMMENDATION_FIELDS),
    appendix: z
      .array(z.object({ testCase, ...shapeOf(APPENDIX_FIELDS, !chapter8Required) }))
      .max(50)
      .default([]),
  });
}
export type Protocol = z.output<ReturnType<typeof protocolSchema>>;

export const approval = z.object(shapeOf(APPROVAL_FIELDS, true));
export type Approval = FieldValues<typeof APPROVAL_FIELDS>;

/**
 * A stored or pre-filled protocol in a response.
 * It is not validated again, because it was validated when it was received.
 */
export const protocolResponse = z
  .custom<Protocol>()
  .describe('The chapters of the protocol, as POST /baseline/protocol/create takes them');

/** Formats a value for display. A time is in the reader's time zone, unless `timeZone` is given. */
export function showValue({ kind }: ProtocolField, value: string | undefined, timeZone?: 'UTC'): string {
  if (!value) return '';
  if (typeof kind === 'object') return (kind as Record<string, string>)[value] ?? value;
  if (kind !== 'time' || !time.safeParse(value).success) return value;
  return [formatDateTime(withOffset(value), { timeZone }), timeZone].join(' ').trim();
}
