export const MESSAGES = {
  required: 'This field is required.',
  invalid: 'Invalid input',
  invalidValue: 'Value is invalid',
  email: 'Please enter a valid email address.',
  url: 'Please enter a valid URL.',
  phone: 'Please enter a valid phone number.',
  letters: 'This field must contain only letters.',
  number: 'This field must be a number.',
  choose: 'Please select one of the options above.',
  requiredForUk: 'This field is required for United Kingdom',
  acceptTerms: 'You must agree to the terms and conditions.',
  readTermsFirst: 'Please read the terms and conditions first.',
  passwordsDiffer: 'Passwords do not match.',
  invalidForm: 'There are invalid inputs, marked in red. Please check the form again',
  tooShort: (length: number | bigint): string => `Must be at least ${length} characters long`,
  tooLong: (length: number | bigint): string => `Must not exceed ${length} characters.`,
  tooFew: (length: number | bigint): string => `Must have at least ${length} item(s).`,
  tooMany: (length: number | bigint): string => `Must not exceed ${length} item(s).`,
  noSandboxAccount:
    'You do not have an account for the Sandbox (SHARED-INT) 1 environment yet. Please request your credentials and certificate first.',
  appliedEverywhere: 'You have already applied to all available NMVS countries',
} as const;

/**
 * A form shows a message beside its field.
 * The message list of an API error names the field, and uses this shorter wording.
 */
export function shortWording(message: string): string {
  const length = Number(message.match(/\d+/)?.[0]);
  const wordings = new Map<string, string>([
    [MESSAGES.required, 'This field is required'],
    [MESSAGES.email, 'Invalid email address'],
    [MESSAGES.url, 'Invalid URL'],
    [MESSAGES.acceptTerms, 'You must accept the terms and conditions'],
    [MESSAGES.tooShort(length), `Minimum length is ${length}`],
    [MESSAGES.tooLong(length), `Maximum length is ${length}`],
  ]);
  return wordings.get(message) ?? message;
}
