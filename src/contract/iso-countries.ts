import english from 'i18n-iso-countries/langs/en.json' with { type: 'json' };

/** Every country of ISO 3166-1, for postal addresses. */
export const ISO_COUNTRIES: readonly { code: string; name: string }[] = Object.entries(english.countries)
  .map(([code, names]) => ({ code: code.toLowerCase(), name: [names].flat()[0] ?? code }))
  .sort((a, b) => a.name.localeCompare(b.name, 'en'));

/** The verification systems call the United Kingdom `uk`; ISO calls it `gb`. */
export function toIsoCode(code: string): string {
  return code === 'uk' ? 'gb' : code;
}

export function isoCountryName(code: string): string | undefined {
  return ISO_COUNTRIES.find((country) => country.code === toIsoCode(code))?.name;
}
