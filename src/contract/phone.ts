import { isSupportedCountry, parsePhoneNumberFromString } from 'libphonenumber-js/min';
import { toIsoCode } from './iso-countries.ts';

/**
 * Returns the number in E.164 format, or undefined if it is not a phone number.
 * `country` supplies a missing country code.
 */
export function normalisePhone(text: string, country: string | undefined): string | undefined {
  const region = toIsoCode(country ?? '').toUpperCase();
  const number = parsePhoneNumberFromString(text.replace(/^00/, '+'), {
    defaultCountry: isSupportedCountry(region) ? region : undefined,
  });
  if (!number?.isPossible()) return undefined;
  return number.ext ? `${number.number} ext. ${number.ext}` : number.number;
}
