/** If two causes explain a value equally well, the diagnosis names the one that comes first in this table. */
export const CAUSES = {
  FIELDS_SWAPPED: {
    title: 'Two fields were swapped',
    advice:
      'Read each field by its identifier, not by its position. In a GS1 code, AI 10 is the batch and AI 21 is the serial number. In a PPN code, they are 1T and S.',
  },
  MIXED_BATCHES: {
    title: 'Packs of different batches are in one bulk',
    advice: 'Send one bulk for each batch.',
  },
  WRONG_SCHEME: {
    title: 'The product code was sent with the wrong scheme',
    advice:
      'Take the scheme from the scanned code. Send GTIN for the value after 01 in a GS1 code, and PPN for the value after 9N in a code that starts with [)>.',
  },
  NATIONAL_NUMBER: {
    title: 'A national number was sent as the product code',
    advice: 'Send the whole product code as it was scanned, and not the number that your article list uses.',
  },
  CASE_INVERTED: {
    title: 'Upper and lower case are inverted',
    advice: 'Caps Lock was on. Set the scanner to ignore Caps Lock.',
  },
  CASE_CHANGED: {
    title: 'The letter case was changed',
    advice: 'Never change the letter case. Send each letter as it was scanned.',
  },
  KEYBOARD_LAYOUT: {
    title: 'The scanner and the computer use different keyboard layouts',
    advice: 'Set the scanner’s keyboard country to the computer’s layout.',
  },
  LOOKALIKE_CHARACTER: {
    title: 'Characters that look alike were confused',
    advice:
      'O and 0, or I, l and 1, were confused when the value was typed. Scan the code, or show it in a font in which these characters look different.',
  },
  EXPIRY_DAY_REWRITTEN: {
    title: 'The expiry day was rewritten',
    advice: 'Send the six digits as they were scanned, even if the day is 00.',
  },
  EXPIRY_SHIFTED: {
    title: 'The expiry date was shifted',
    advice: 'Keep the six digits as text. Do not convert them to a date and back.',
  },
  EXPIRY_FORMAT: {
    title: 'The expiry date is in another format',
    advice: 'The format is YYMMDD. Send the six digits as they were scanned.',
  },
  LEADING_ZEROS_LOST: {
    title: 'Leading zeros were lost',
    advice: 'Keep codes as text. A spreadsheet or a numeric database column removes leading zeros.',
  },
  SPREADSHEET_NUMBER: {
    title: 'A spreadsheet took the code for a number',
    advice: 'Keep codes as text. Use the Excel download of the set, whose cells are text.',
  },
  MISSING_SEPARATOR: {
    title: 'The next field of the code was joined to the value',
    advice: 'Set the scanner to send the group separator (ASCII 29), and split the fields at that character.',
  },
  XML_ESCAPING: {
    title: 'A value is not escaped correctly for XML',
    advice: 'Escape exactly once: & as &amp;, < as &lt; and " as &quot;.',
  },
  URL_ENCODED: {
    title: 'A value is still encoded for a URL',
    advice: 'Decode the value after it has gone through a URL or a web form, so that %2F becomes / again.',
  },
  JSON_ESCAPED: {
    title: 'A value is still escaped with backslashes, as in JSON',
    advice: 'Read JSON with a parser, and do not escape the value again, so that \\/ becomes / and \\u003C becomes <.',
  },
  SYMBOLS_REMOVED: {
    title: 'Symbols were removed from a value',
    advice: `Keep every character. A batch or serial number may also contain ! " % & ' ( ) * + , - . / : ; < = > ? and _.`,
  },
  EXTRA_CHARACTERS: {
    title: 'Extra characters were read with the value',
    advice: 'Remove the scanner’s prefix, suffix and control characters before sending.',
  },
  TRUNCATED: {
    title: 'The end of a value is missing',
    advice:
      'Batch and serial number have up to 20 characters, a GTIN has 14, and a PPN has 12. Make sure that every field in your software is long enough.',
  },
  CHECK_DIGITS: {
    title: 'The check digits of the product code are wrong',
    advice: 'Send the product code as it was scanned. Do not calculate its check digits again.',
  },
  CHARACTER_LOST: {
    title: 'A character was lost',
    advice:
      'The scanner may type too fast for the computer or for a remote desktop. Increase its keystroke delay, or connect it as a serial device.',
  },
  CHARACTER_ADDED: {
    title: 'A character was added',
    advice: 'A key repeated, or was pressed by mistake. Scan the code again, and send the value as it was scanned.',
  },
  CHARACTER_CHANGED: {
    title: 'A character was replaced by another',
    advice: 'A key was mistyped, or is mapped wrongly. Scan the code again, and send the value as it was scanned.',
  },
  CHARACTERS_SWAPPED: {
    title: 'Two characters changed places',
    advice: 'They were mistyped, or arrived in the wrong order. Scan the code, or increase the keystroke delay.',
  },
  REPEATED_REQUEST: {
    title: 'The request was repeated',
    advice: 'After a lost reply, verify the pack before you send the request again.',
  },
  CERTIFICATE_OF_ANOTHER_USER: {
    title: 'The certificate belongs to another sandbox user',
    advice:
      'Send each user’s ID and password with that user’s own certificate. If your software serves several locations, do not share open connections between them, because a connection keeps its certificate.',
  },
  ANOTHER_USER: {
    title: 'Another of your sandbox users changed the pack',
    advice:
      'Each sandbox user is a separate location, and only the user who changed a pack can undo the change. Use that user, or use another pack.',
  },
  SOAP_VERSION: {
    title: 'The envelope is SOAP 1.1',
    advice: 'Use SOAP 1.2.',
  },
  CHARACTER_ENCODING: {
    title: 'The request has a wrong character encoding',
    advice: 'Write the request in UTF-8, and name UTF-8 in the Content-Type header and in the XML declaration.',
  },
  COMPRESSION: {
    title: 'The body does not match its Content-Encoding',
    advice: 'Compress the body once and name gzip or deflate in that header, or leave out both.',
  },
  MTOM: {
    title: 'The request is an MTOM or multipart message',
    advice: 'Switch MTOM off in your SOAP client.',
  },
  HEADER_NOT_UNDERSTOOD: {
    title: 'A SOAP header is marked mustUnderstand',
    advice: 'Remove the header. The login is part of the request itself, so WS-Security is not needed.',
  },
  XSI_ATTRIBUTE: {
    title: 'An xsi attribute does not fit the schema',
    advice: 'Leave out xsi:type. Leave out an optional element that has no value, instead of marking it xsi:nil.',
  },
  UNQUALIFIED_ATTRIBUTE: {
    title: 'An attribute has no namespace prefix',
    advice: 'Attributes need the namespace prefix too.',
  },
  TRANSACTION_ID: {
    title: 'A transaction id is not valid',
    advice: 'Use 8 to 32 characters: letters, digits or hyphens. If you use a UUID, remove its hyphens.',
  },
  PLACEHOLDER_LEFT_IN: {
    title: 'The request still contains a placeholder from a template',
    advice: 'Remove optional elements that are not used, and fill in the others.',
  },
  VALUE_DIFFERS: {
    title: 'A value differs, and the cause is not known',
    advice: 'Compare the two values, and find out where your software takes this one from.',
  },
} as const;

export type Cause = keyof typeof CAUSES;
export const CAUSE_NAMES = Object.keys(CAUSES) as [Cause, ...Cause[]];

/** One cause, seen in one place. */
export interface Finding {
  cause: Cause;
  /** The name of a field of `PackCode`, or of an element or attribute of the request. */
  field?: string;
  sent?: string;
  held?: string | undefined;
  /** A sentence about this occurrence. */
  note?: string | undefined;
}
