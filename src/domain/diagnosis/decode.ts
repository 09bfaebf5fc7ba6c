import { type Explanation, NO_FAULT, withCause } from './explanation.ts';

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

export function unescapeXml(text: string): string {
  return text.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d{1,5})|#x([\da-f]{1,4}));/gi, (_, name, decimal, hex) =>
    name ? (ENTITIES[name.toLowerCase()] ?? '') : String.fromCharCode(decimal ?? Number.parseInt(hex, 16)),
  );
}

/** Each run is decoded alone, because a value that was cut off can end inside one. */
function decodeUrl(text: string): string {
  return text.replace(/%(?:25)+(?=[\da-f]{2})/gi, '%').replace(/(%[\da-f]{2})+/gi, (run) => {
    try {
      return decodeURIComponent(run);
    } catch {
      return run;
    }
  });
}

/** JSON encoders of .NET and Java write < as \u003C, and PHP's writes / as \/. */
function unescapeJson(text: string): string {
  return text.replace(/\\(?:u(00[2-7][\da-f])|(["'/]))/gi, (_, hex, symbol) =>
    hex ? String.fromCharCode(Number.parseInt(hex, 16)) : symbol,
  );
}

interface Decoding {
  text: string;
  explanation: Explanation;
}

/** The value as it was sent, and as it was before each encoding that it seems to have. */
export function decodings(sent: string): Decoding[] {
  const found: Decoding[] = [{ text: sent, explanation: NO_FAULT }];
  for (const [decode, cause, note] of [
    [unescapeXml, 'XML_ESCAPING', 'It was escaped twice.'],
    [decodeUrl, 'URL_ENCODED', undefined],
    [unescapeJson, 'JSON_ESCAPED', undefined],
  ] as const) {
    const { text, explanation } = found.at(-1) as Decoding;
    if (decode(text) !== text) found.push({ text: decode(text), explanation: withCause(explanation, cause, note) });
  }
  return found;
}
