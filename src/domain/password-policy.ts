export const MIN_PASSWORD_LENGTH = 8;
export const MAX_PASSWORD_LENGTH = 128;

export interface PasswordRule {
  label: string;
  isMet: (password: string) => boolean;
}

/** The same policy applies to portal passwords and sandbox passwords. */
export const PASSWORD_RULES: readonly PasswordRule[] = [
  { label: `At least ${MIN_PASSWORD_LENGTH} characters`, isMet: (text) => [...text].length >= MIN_PASSWORD_LENGTH },
  { label: 'An upper-case letter', isMet: (text) => /\p{Lu}/u.test(text) },
  { label: 'A lower-case letter', isMet: (text) => /\p{Ll}/u.test(text) },
  { label: 'A number', isMet: (text) => /\p{Nd}/u.test(text) },
  { label: 'A special character or symbol', isMet: (text) => /[^\p{L}\p{N}]/u.test(text) },
  { label: 'No character three times in a row', isMet: (text) => text !== '' && !/(.)\1\1/su.test(text) },
];

export function unmetPasswordRules(password: string): string[] {
  return PASSWORD_RULES.filter((rule) => !rule.isMet(password)).map((rule) => rule.label);
}
