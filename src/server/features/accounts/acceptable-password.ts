import { invalidInput } from '../../../contract/errors.ts';
import { newPassword } from '../../../contract/fields.ts';
import { hashPassword } from '../../platform/crypto/secrets.ts';

const LOOKALIKES: Record<string, string> = { '@': 'a', '4': 'a', '3': 'e', '1': 'i', '0': 'o', $: 's', '5': 's' };

/** The words that an attacker would try first on this site. */
const PRODUCT_WORDS = /^(nmvs|nmvo|emvs|emvo)?[\W_]?(supplier[\W_]?portal|portal|console|sandbox)?$/;

/** The policy requires digits and symbols, so people add them to common passwords: Password1!, P@ssw0rd. */
async function isCommon(password: string): Promise<boolean> {
  const { dictionary } = await import('@zxcvbn-ts/language-common');
  const lower = password.toLowerCase();
  const withoutSuffix = lower.replace(/(?<=\p{L})\d{0,4}[^\p{L}\d]{0,2}\d{0,4}$/u, '');
  const spellings = [
    lower,
    withoutSuffix,
    withoutSuffix.replace(/[@4310$5]/g, (character) => LOOKALIKES[character] ?? character),
  ];
  return spellings.some(
    (spelling) => PRODUCT_WORDS.test(spelling) || dictionary['passwords-common'].includes(spelling),
  );
}

/** Hashes a portal or console password. Throws if the password breaks the policy or is a common one. */
export async function hashAcceptablePassword(password: string): Promise<string> {
  const problem = newPassword.safeParse(password).error?.issues[0]?.message;
  if (problem) throw invalidInput({ password: problem }, 'password_policy');
  if (await isCommon(password))
    throw invalidInput({ password: 'This password is too common. Please choose another.' }, 'password_policy');
  return hashPassword(password);
}
