import { isSupportedCountry, parsePhoneNumberFromString } from 'libphonenumber-js/min';
import { toIsoCode } from './iso-countries.ts';

/** In E.164, or undefined for what is no phone number. One without a country code is read as `country`'s. */
export function normalisePhone(text: string, country: string | undefined): string | undefined {
  const region = toIsoCode(country ?? '').toUpperCase();
  const number = parsePhoneNumberFromString(text.replace(/^00/, '+'), {
    defaultCountry: isSupportedCountry(region) ? region : undefined,
  });
  if (!number?.isPossible()) return undefined;
  return number.ext ? `${number.number} ext. ${number.ext}` : number.number;
}
