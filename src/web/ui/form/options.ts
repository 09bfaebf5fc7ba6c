export interface Option {
  value: string;
  label: string;
  disabled?: boolean;
}

/** A list, or labels by their values. */
export type Options = readonly Option[] | Record<string, string>;

export function toOptions(options: Options): Option[] {
  return Array.isArray(options) ? options : Object.entries(options).map(([value, label]) => ({ value, label }));
}

export function countryOptions(countries: readonly { code: string; name: string }[] = []): Option[] {
  return countries.map(({ code, name }) => ({ value: code, label: name }));
}

/** For values that are their own labels. */
export function plainOptions(values: Iterable<string> = []): Option[] {
  return [...values].map((value) => ({ value, label: value }));
}
