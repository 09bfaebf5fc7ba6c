const MASK = '********';

/** UTF-16 that was sent without a mark or declaration is read with a NUL between its letters. */
const spaced = (word: string): string => [...word].join('\\x00{0,3}');
const PASSWORD = `${spaced('passw')}(?:${spaced('\0ord').slice(1)})?`;
/** Not in a prefix, and not inside a word such as "standard". */
const TAN = `(?:(?<![a-z])${spaced('tan')}|tan(?![a-z]))(?![^<>\\s/:]{0,80}:)`;
const NAME = `[^<>\\s/]*?(?:${PASSWORD}|${spaced('passphrase')}|${TAN})`;
const OPENING = new RegExp(`<${NAME}([^<>]{0,300}>)?`, 'gi');
const CLOSING = new RegExp(`<\\x00{0,3}/${NAME}`, 'i');
const BEFORE_CLOSING = new RegExp(`>[^<>]{1,300}(?=${CLOSING.source})`, 'gi');
/** A secret as it appears in JSON, a form, an attribute or escaped XML. */
const ASSIGNMENT = /((?:pass(?:w|phr)\w{0,9}|(?<![\w</])tan)["']?\s{0,9}(?:[=:]|&gt;)\s{0,9}["']?)[^\s"'<]{1,300}/gi;
/** A private key in PEM, and the base64 of any key or PKCS#12 file. */
const KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^<"']*|MII[A-Za-z0-9+/=\s&#;\\]{200,}/g;
/** Ten digits, as they are mailed or typed in groups. */
const TAN_SHAPE = /(?<![\w-])\d(?:[ \0-]{0,3}\d){9}(?!\w|-\w)/g;
const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
const LONGEST_ELEMENT = 2000;

function findClosing(xml: string, start: number): number {
  const distance = xml.slice(start).search(CLOSING);
  return distance < 0 ? Number.POSITIVE_INFINITY : start + distance;
}

function maskElements(xml: string): string {
  let masked = '';
  let done = 0;
  let closing = -1;
  for (const { 0: opening, index } of xml.matchAll(OPENING)) {
    const start = index + opening.length;
    if (index < done || opening.endsWith('/>')) continue;
    if (closing < start) closing = findClosing(xml, start);
    const end = closing - start < LONGEST_ELEMENT ? closing : xml.indexOf('</', start);
    masked += xml.slice(done, start) + MASK;
    done = end >= 0 ? end : xml.length;
  }
  return masked + xml.slice(done);
}

/** Only for text that names no pack, because a serial number may have the same shape. */
export function maskTanShapes(text: string): string {
  return text.replace(TAN_SHAPE, MASK);
}

/** For a request that could not be read: hides anything that may be a secret, even in a broken element. */
export function maskSecrets(xml: string): string {
  return maskElements(xml).replace(BEFORE_CLOSING, `>${MASK}`).replace(ASSIGNMENT, `$1${MASK}`).replace(KEY, MASK);
}

/** For a request that was read: hides its secrets, every copy of them, and what may be a secret in a comment. */
export function maskKnownSecrets(xml: string, secrets: string[]): string {
  const masked = secrets.reduce((text, secret) => text.replaceAll(secret, MASK), maskElements(xml)).replace(KEY, MASK);
  // Most requests have no comment, and a large one is searched no further.
  if (!masked.includes('<!')) return masked;
  return masked
    .replace(BEFORE_CLOSING, `>${MASK}`)
    .replace(COMMENT, (comment) => comment.replace(ASSIGNMENT, `$1${MASK}`));
}

/** A fault's detail quotes the start of a wrong value, which may be a secret that was put in the wrong place. */
export function maskDetail(detail: string, mayHoldTan: boolean): string {
  const masked = detail.replace(/"(?:-----BEGIN |MII[A-Za-z0-9+/]{40})[^"]*"/g, `"${MASK}"`);
  // No line or column number has ten digits.
  return mayHoldTan ? maskTanShapes(masked) : masked;
}

/** For a response of the sandbox, whose form is known. */
export function maskCertificate(xml: string): string {
  return xml.replace(/(<ns1:Cert [^>]*passphrase=")[^"]*">[^<]*/, `$1${MASK}">${MASK}`);
}
