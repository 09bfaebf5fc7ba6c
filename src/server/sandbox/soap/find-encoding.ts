// Node's own decoder reads windows-1252 incorrectly.
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { createSinglebyteDecoder } from '@exodus/bytes/single-byte.js';

/** Decodes the next bytes of one text. A strict decoder throws a TypeError for bytes that its encoding does not have. */
type Decode = (bytes: Buffer, isLast: boolean) => string;

export interface Encoding {
  /** The name of the encoding, and why it applies. */
  description: string;
  createDecoder(isStrict: boolean): Decode;
  /** Why the request is refused, whatever its further bytes are. The decoder then serves only the log. */
  problem?: string;
}

const DECLARATION = /^<\?xml\s[^>]*?\sencoding\s*=\s*["']([A-Za-z][\w.-]*)["']/;
const ASCII = /^((us-)?ascii|ansi_x3\.4-1968)$/i;
/** They share their first half with ASCII. */
const DOS_CODE_PAGE = /^(ibm|cp)-?0*(437|85\d)$/i;
/** Browsers, and so TextDecoder, read an ISO name as the Windows code page that resembles it. An XML parser does not. */
const ISO_SIBLINGS: Record<string, string> = {
  'windows-1252': 'iso-8859-1',
  'windows-1254': 'iso-8859-9',
  'windows-874': 'iso-8859-11',
};

function createDecoder(name: string, isStrict: boolean): Decode {
  const decoder = new TextDecoder(name, { fatal: isStrict });
  return (bytes, isLast) => decoder.decode(bytes, { stream: !isLast });
}

function refusing(characters: RegExp, decode: Decode): Decode {
  return (bytes, isLast) => {
    const text = decode(bytes, isLast);
    if (characters.test(text)) throw new TypeError('The encoding has no such character.');
    return text;
  };
}

function named(name: string, description: string, missing?: RegExp): Encoding {
  return {
    description,
    createDecoder: (isStrict) =>
      isStrict && missing ? refusing(missing, createDecoder(name, true)) : createDecoder(name, isStrict),
  };
}

const DEFAULT = named('utf-8', 'UTF-8, which applies because the request names no encoding');
const refused = (problem: string, encodingOfLog = DEFAULT): Encoding => ({ ...encodingOfLog, problem });

function labelled(label: string, source: string): Encoding {
  const name = normalizeEncoding(label);
  const description = `${label.slice(0, 40)}, which ${source} names`;
  if (name === 'utf-8') return named(name, description);
  if (ASCII.test(label)) return named('windows-1252', description, /\P{ASCII}/u);
  if (DOS_CODE_PAGE.test(label))
    return named('windows-1252', `ASCII, the only part that the sandbox reads of ${description}`, /\P{ASCII}/u);
  if (!name || name === 'replacement' || name === 'x-user-defined')
    return refused(`the sandbox does not know ${description}. Allowed: UTF-8, or another common encoding`);
  const iso = /125\d|874/.test(label) ? undefined : ISO_SIBLINGS[name];
  if (iso) {
    return {
      description,
      createDecoder: (isStrict) => {
        const decode = createSinglebyteDecoder(iso, !isStrict);
        return (bytes) => decode(bytes);
      },
    };
  }
  // TextDecoder fills the gaps of a Windows code page with control characters.
  return named(name, description, name.startsWith('windows') ? /[\x80-\x9f]/ : undefined);
}

const isUtf16 = (label: string | undefined): boolean =>
  label !== undefined && normalizeEncoding(label)?.startsWith('utf-16') === true;

/** Without a byte-order mark, UTF-16 shows in the zero byte beside the first character. */
function unmarkedUtf16(start: Buffer, charset: string | undefined): Encoding {
  const encoding = named(start[0] === 0 ? 'utf-16be' : 'utf-16le', 'UTF-16, in which the request starts');
  if (charset && !isUtf16(charset))
    return refused(`the request is in UTF-16, but the Content-Type header names ${charset.slice(0, 40)}`, encoding);
  return charset || encoding.createDecoder(false)(start.subarray(0, 10), true) === '<?xml'
    ? encoding
    : refused('the request is in UTF-16, but has neither a byte-order mark nor a declaration', encoding);
}

/** As RFC 7303 says: a byte-order mark decides first, then HTTP's charset, then the XML declaration. */
export function findEncoding(start: Buffer, charset: string | undefined): Encoding {
  if ((start[0] === 0 && start[1] === 0) || (start[2] === 0 && start[3] === 0))
    return refused('the request is in UTF-32, or is not text. Allowed: UTF-8, or another common encoding');
  const marked = getBOMEncoding(start);
  if (marked) return named(marked, `${marked.toUpperCase()}, which the byte-order mark names`);
  if (start[0] === 0 || start[1] === 0) return unmarkedUtf16(start, charset);
  if (isUtf16(charset)) return refused('the Content-Type header names UTF-16, but the request is not in UTF-16');
  if (charset) return labelled(charset, 'the Content-Type header');
  const declared = DECLARATION.exec(start.toString('latin1', 0, 200))?.[1];
  if (!declared) return DEFAULT;
  // .NET's StringWriter declares UTF-16 for a text that is then sent as UTF-8.
  if (isUtf16(declared)) return named('utf-8', 'UTF-8, which applies because the request is not in UTF-16');
  return labelled(declared, 'the XML declaration');
}
