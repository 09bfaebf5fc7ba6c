export const SOAP_11_NAMESPACE = 'http://schemas.xmlsoap.org/soap/envelope/';

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that XML does not allow
const SPECIAL_CHARACTERS = /[&<>"\u0000-\u001f\ufffe\uffff]/g;
const ESCAPES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\t': '&#9;',
  '\n': '&#10;',
  '\r': '&#13;',
};

/** The result is safe in text and in attributes. A character that XML 1.0 does not allow becomes U+FFFD. */
export function escapeXml(text: string): string {
  return text.replace(SPECIAL_CHARACTERS, (character) => ESCAPES[character] ?? '\ufffd');
}
