/** Query strings can contain tokens and search terms. */
const QUERY = /\?[\w%.-]+=\S*/g;

function scrubJson(json: string): string {
  return JSON.stringify(
    JSON.parse(json, (key, value) => {
      if (/(^|\.)query(_string)?$/.test(key)) return undefined;
      return typeof value === 'string' ? value.replace(QUERY, '') : value;
    }),
  );
}

/** Removes query strings from one item of a Sentry report. A replay's recording is text, with JSON on each line. */
export function withoutQueryStrings([header, payload]: [object, unknown]): [object, unknown] {
  if (typeof payload !== 'string') return [header, JSON.parse(scrubJson(JSON.stringify(payload)))];
  const text = payload.split('\n').map(scrubJson).join('\n');
  return [{ ...header, length: new TextEncoder().encode(text).length }, text];
}
