/** Where two causes explain a value equally well, the earlier is named. */
export const CAUSES = {
  FIELDS_SWAPPED: {
    title: 'Two fields were swapped',
    advice: 'Read fields by their identifiers, not their order: AI 10 is the batch, AI 21 the serial number.',
  },
  MIXED_BATCHES: {
    title: 'Packs of different batches are in one bulk',
    advice: 'Send one bulk for each batch.',
  },
  CASE_INVERTED: {
    title: 'Upper and lower case are inverted',
    advice: 'Caps Lock was on. Set the scanner to ignore Caps Lock.',
  },
  CASE_CHANGED: {
    title: 'The letter case was changed',
    advice: 'Never change case: send each letter as it was scanned.',
  },
  KEYBOARD_LAYOUT: {
    title: 'Scanner and computer disagree on the keyboard layout',
    advice: 'Set the scanner’s keyboard country to the computer’s layout.',
  },
  LOOKALIKE_CHARACTER: {
    title: 'Characters that look alike were confused',
    advice:
      'O and 0, or I, l and 1, were confused in typing. Scan the code, or show it in a font that tells them apart.',
  },
  EXPIRY_DAY_REWRITTEN: {
    title: 'The expiry day was rewritten',
    advice: 'Send the six digits as scanned, day 00 included.',
  },
  EXPIRY_FORMAT: {
    title: 'The expiry date is in another format',
    advice: 'The format is YYMMDD: send the six digits as scanned.',
  },
  LEADING_ZEROS_LOST: {
    title: 'Leading zeros were lost',
    advice: 'Keep codes as text: a spreadsheet or a number column drops zeros.',
  },
  MISSING_SEPARATOR: {
    title: 'The next GS1 field was glued on',
    advice: 'Make the scanner send the group separator, and split at ASCII 29.',
  },
  XML_ESCAPING: {
    title: 'A value is not escaped correctly for XML',
    advice: 'Escape exactly once: & as &amp;, < as &lt; and " as &quot;.',
  },
  EXTRA_CHARACTERS: {
    title: 'Extra characters were read with the value',
    advice: 'Remove the scanner’s prefix, suffix and control characters before sending.',
  },
  TRUNCATED: {
    title: 'A value was cut short',
    advice: 'Batch and serial number have up to 20 characters, and a GTIN has 14. Widen the field that cuts them.',
  },
  REPEATED_REQUEST: {
    title: 'The request was repeated',
    advice: 'After a lost reply, verify the pack before sending again.',
  },
  SOAP_VERSION: {
    title: 'The envelope is SOAP 1.1',
    advice: 'Use SOAP 1.2.',
  },
  UNQUALIFIED_ATTRIBUTE: {
    title: 'An attribute has no namespace prefix',
    advice: 'Attributes need the prefix too.',
  },
  TRANSACTION_ID: {
    title: 'A transaction id is not valid',
    advice: 'Use 8 to 32 characters: letters, digits or hyphens. Of a UUID, drop the hyphens.',
  },
  PLACEHOLDER_LEFT_IN: {
    title: 'A template’s placeholder was left in',
    advice: 'Remove optional elements that are not used, and fill in the others.',
  },
} as const;

export type Cause = keyof typeof CAUSES;
export const CAUSE_NAMES = Object.keys(CAUSES) as [Cause, ...Cause[]];

/** One cause, seen in one place. */
export interface Finding {
  cause: Cause;
  /** A pack's field by its name in `PackCode`, or else an element or attribute of the request. */
  field?: string;
  sent?: string;
  held?: string | undefined;
  /** A sentence about this occurrence. */
  note?: string | undefined;
}

/** With more, nearly anything could be explained. */
export const MOST_CAUSES = 2;
