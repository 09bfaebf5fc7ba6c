import { LEGAL_TEXTS } from '../../../contract/vocabulary.ts';

const TEMPLATE = 'A template, not yet filled in.';

/** Its file always shows the published legal text, whatever staff have changed in its details. */
export function isLegalDocument({ guid }: { guid: string }): boolean {
  return LEGAL_TEXTS.some((kind) => kind === guid);
}

export function describeVersion(version: number): string {
  return version ? `Version ${version}.` : TEMPLATE;
}

/** Keeps what staff wrote, but never the number of an older version. */
export function withCurrentVersion(description: string | null, current: string): string | null {
  return description?.replace(TEMPLATE, current).replace(/\bVersion \d+\.(?!\d)/, current) ?? null;
}
