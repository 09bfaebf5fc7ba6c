/** Adds a full stop, unless the text ends with one. Many company names do, such as "Till B.V." */
export function endSentence(text: string): string {
  return text.endsWith('.') ? text : `${text}.`;
}
