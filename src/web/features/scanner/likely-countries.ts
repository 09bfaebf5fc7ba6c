import { supplierSession } from '../../api/session.ts';

/** The page needs no sign-in, so the browser's languages may be all that tells where the computer stands. */
export function likelyCountries(): string[] {
  const ofLanguages = navigator.languages.map((tag) => (/-([a-z]{2})\b/i.exec(tag)?.[1] ?? tag).toLowerCase());
  return [supplierSession.get()?.selectedSoftwareCountry ?? [], ofLanguages].flat();
}
