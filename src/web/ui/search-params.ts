import { useNavigate, useSearch } from '@tanstack/react-router';

/** Values are always strings: a serial number such as 0012E5 must not turn into a number. */
export type SearchParams = Record<string, string | undefined>;

export function withChanges(present: SearchParams, changes: SearchParams): SearchParams {
  return Object.fromEntries(Object.entries({ ...present, ...changes }).filter(([, value]) => value));
}

export function parseSearch(text: string): SearchParams {
  return Object.fromEntries(new URLSearchParams(text));
}

export function stringifySearch(params: SearchParams): string {
  const text = new URLSearchParams(withChanges(params, {}) as Record<string, string>).toString();
  return text && `?${text}`;
}

/** Filters, page numbers and open items are kept in the URL, so that they can be shared and are kept after a reload. */
export function useSearchParams(): [SearchParams, (changes: SearchParams) => void] {
  const navigate = useNavigate();
  const params: SearchParams = useSearch({ strict: false });
  return [
    params,
    (changes) =>
      void navigate({ to: '.', search: (present: SearchParams) => withChanges(present, changes), resetScroll: false }),
  ];
}

export function pageNumber(text: string | undefined): number {
  return /^[1-9]\d{0,6}$/.test(text ?? '') ? Number(text) : 1;
}

export function oneOf<Value extends string>(values: readonly Value[], text: string | undefined): Value | undefined {
  return values.find((value) => value === text);
}
