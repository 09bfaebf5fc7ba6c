const MASK = '********';

/** UTF-16 that was sent without a mark or declaration is read with a NUL between its letters. */
const spaced = (word: string): string => [...word].join('\\x00{0,3}');
const NAME = `[^<>\\s/]{0,80}?${spaced('passw')}(?:${spaced('\0ord').slice(1)})?`;
const OPENING = new RegExp(`<${NAME}([^<>]{0,300}>)?`, 'gi');
const CLOSING = new RegExp(`<\\x00{0,3}/${NAME}`, 'i');
const BEFORE_CLOSING = new RegExp(`>[^<>]{1,300}(?=${CLOSING.source})`, 'gi');
/** A password as it appears in JSON, a form, an attribute or escaped XML. */
const ASSIGNMENT = /(passw\w{0,9}["']?\s{0,9}(?:[=:]|&gt;)\s{0,9}["']?)[^\s"'<]{1,300}/gi;
const LONGEST_ELEMENT = 2000;

function maskElements(xml: string): string {
  let masked = '';
  let done = 0;
  for (const { 0: opening, index } of xml.matchAll(OPENING)) {
    const start = index + opening.length;
    if (index < done || opening.endsWith('/>')) continue;
    const toClosing = xml.slice(start, start + LONGEST_ELEMENT).search(CLOSING);
    const end = toClosing >= 0 ? start + toClosing : xml.indexOf('</', start);
    masked += xml.slice(done, start) + MASK;
    done = end >= 0 ? end : xml.length;
  }
  return masked + xml.slice(done);
}

/** For a request that could not be read: hides anything that may be a password, even in a broken element. */
export function maskPasswords(xml: string): string {
  return maskElements(xml).replace(BEFORE_CLOSING, `>${MASK}`).replace(ASSIGNMENT, `$1${MASK}`);
}

/** For a request that was read: hides its passwords, and any copy of them in a comment. */
export function maskKnownPasswords(xml: string, passwords: string[]): string {
  return passwords.reduce((text, password) => text.replaceAll(password, MASK), maskElements(xml));
}
