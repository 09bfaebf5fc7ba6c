import { z } from 'zod';
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH, unmetPasswordRules } from '../domain/password-policy.ts';
import { MESSAGES } from './messages.ts';

function describeIssue(issue: z.core.$ZodRawIssue): string {
  const isEmpty = issue.input === undefined || issue.input === null || issue.input === '';
  switch (issue.code) {
    case 'invalid_type':
      if (isEmpty) return MESSAGES.required;
      return issue.expected === 'number' || issue.expected === 'int' ? MESSAGES.number : MESSAGES.invalid;
    case 'invalid_value':
      return isEmpty ? MESSAGES.choose : `${MESSAGES.invalidValue}. Allowed: ${issue.values.join(', ')}.`;
    case 'too_small':
      if (issue.origin === 'array') return MESSAGES.tooFew(issue.minimum);
      if (issue.origin !== 'string') return `Must be at least ${issue.minimum}.`;
      return isEmpty ? MESSAGES.required : MESSAGES.tooShort(issue.minimum);
    case 'too_big':
      if (issue.origin === 'array') return MESSAGES.tooMany(issue.maximum);
      return issue.origin === 'string' ? MESSAGES.tooLong(issue.maximum) : `Must not exceed ${issue.maximum}.`;
    default:
      return MESSAGES.invalid;
  }
}

// jitless: the pages' script policy forbids the code that zod would otherwise generate.
z.config({ customError: describeIssue, jitless: true });

const INVISIBLE = /[\p{Cs}\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/gu;

export function tidyLine(text: string): string {
  return text
    .replace(INVISIBLE, '')
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .trim()
    .normalize();
}

function tidyParagraphs(text: string): string {
  return text
    .replace(INVISIBLE, '')
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, '')
    .trim()
    .normalize();
}

export const line = (max: number): z.ZodString => z.string().overwrite(tidyLine).min(1).max(max);
export const paragraphs = (max: number): z.ZodString => z.string().overwrite(tidyParagraphs).min(1).max(max);

/** An empty optional field counts as absent. */
export function blankable<T>(schema: z.ZodType<T, string>): z.ZodOptional<z.ZodType<T | undefined, string | null>> {
  return z
    .string()
    .nullable()
    .transform((text) => (text === null || tidyLine(text) === '' ? undefined : text))
    .pipe(schema.optional())
    .optional();
}

/** Many clients write a field that is not set as null. */
export function optionalOrNull<T, Input>(
  schema: z.ZodType<T, Input>,
): z.ZodOptional<z.ZodType<T | undefined, Input | null>> {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
}

export const personName = line(100).regex(/^(?=.*\p{L})[\p{L}\p{M} '’‘`´ʼ.\-‐‑–]+$/u, MESSAGES.letters);

export const email = z
  .string()
  .overwrite((text) => tidyLine(text).toLowerCase().replace(/ ?@ ?/, '@'))
  .min(1)
  .max(254)
  .regex(/^[\p{L}\p{N}_%+'&=/-]+(\.[\p{L}\p{N}_%+'&=/-]+)*@([\p{L}\p{N}-]+\.)+[\p{L}][\p{L}\p{N}-]+$/u, MESSAGES.email);

export const webAddress = line(300)
  .overwrite((text) => (/^[a-z][a-z\d+-]*:(?!\d)/i.test(text) ? text : `https://${text}`))
  .pipe(z.url({ protocol: /^https?$/, hostname: z.regexes.domain, normalize: true, error: MESSAGES.url }))
  .transform((url) => url.replace(/^(https?:\/\/[^/]+)\/$/, '$1'));

export const countryCode = line(2).toLowerCase();

/** An existing password that is to be verified. It is never trimmed or checked against the policy. */
export const givenPassword = z.string().min(1).max(1024);

export const newPassword = z
  .string()
  .min(MIN_PASSWORD_LENGTH)
  .max(MAX_PASSWORD_LENGTH)
  .refine((text) => unmetPasswordRules(text).length === 0, {
    error: ({ input }) => `The password still needs: ${unmetPasswordRules(String(input)).join('; ').toLowerCase()}.`,
  });

export const MAX_UPLOAD_BYTES = 20 * 1024 * 1024;
export const FILE_TOO_LARGE = 'The file is larger than 20 MB.';
export const uploadedFile = z.file().min(1, 'The file is empty.').max(MAX_UPLOAD_BYTES, FILE_TOO_LARGE);

/** Every name is accepted, as plain text. A very long name is cut at the start, so that its extension is kept. */
export function tidyFileName(name: string): string {
  return [...tidyLine(name)].slice(-255).join('');
}

/** In a change: the `revision` that was read. If the stored values differ from it by now, the answer is 409. */
export const readRevision = z.string().max(64).optional();

/** For a route with `orCsv`. */
export const answerFormat = z
  .enum(['json', 'csv'])
  .optional()
  .describe('With csv, the answer is a file with every row');

export const mailedToken = line(200);

/** The database refuses the other years in the form that JavaScript writes them. */
const storableDate = z.date().refine((date) => date.getUTCFullYear() >= 1 && date.getUTCFullYear() <= 9999, {
  error: 'The year must be from 1 to 9999 in UTC.',
});

/** A Date on the server, ISO 8601 on the wire. */
export const instant = z.codec(z.iso.datetime({ offset: true }), storableDate, {
  decode: (text) => new Date(text),
  encode: (date) => date.toISOString(),
});

const NO_SUCH_ID = '00000000-0000-0000-0000-000000000000';

/** Any text is accepted as an id. Text that is not a UUID matches nothing. */
export const anyId = z
  .string()
  .overwrite((text) => (z.regexes.guid.test(text.trim()) ? text.trim().toLowerCase() : NO_SUCH_ID));
export const idParams = z.object({ id: anyId });

/** Options for a check across fields, so that it also runs when single fields have errors. */
export const RUN_DESPITE_FIELD_ERRORS = {
  when: (payload: z.core.ParsePayload): boolean => payload.value instanceof Object,
};
