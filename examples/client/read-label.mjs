// Turns the characters that a scanner gives into the five values of a request.

const [GS, RS, EOT] = ['\u001d', '\u001e', '\u0004'];
const FORMAT_06 = `[)>${RS}06${GS}`;

const GS1_FIELDS = { '01': 'productCode', 10: 'batchId', 17: 'expiryDate', 21: 'serialNumber' };
const PPN_FIELDS = { '9N': 'productCode', '1T': 'batchId', D: 'expiryDate', S: 'serialNumber' };

/** GS1 fixes the length of these fields, so they need no separator. Every other field ends at a separator. */
const FIXED_LENGTH_FIELD = /^(?:00\d{18}|0[1-3]\d{14}|1[1-9]\d{6}|20\d{2}|3[1-6]\d{8}|41\d{14})/;

/** Reads from left to right, and never searches for an identifier: a batch or a serial number may contain 17 or 21. */
function readGs1(scan) {
  const fields = [];
  for (let rest of scan.split(GS)) {
    while (rest) {
      const field = FIXED_LENGTH_FIELD.exec(rest)?.[0] ?? rest;
      fields.push([GS1_FIELDS[field.slice(0, 2)], field.slice(2)]);
      rest = rest.slice(field.length);
    }
  }
  return fields;
}

/** In ISO/IEC 15434 format 06, every field ends at a separator. Its identifier ends with its first letter. */
function readFormat06(scan) {
  const [content] = scan.slice(FORMAT_06.length).replace(EOT, '').split(RS);
  return content.split(GS).map((field) => {
    const [, identifier, value] = /^(\d*[A-Z])(.*)$/.exec(field) ?? [];
    return [PPN_FIELDS[identifier], value];
  });
}

/** The values stay exactly as they were scanned: upper and lower case, leading zeros, and day 00 in the date. */
export function readLabel(scanned) {
  // A scanner may add a symbology prefix, such as ]d2, and a line break.
  const scan = scanned.replace(/^\]d\d/, '').replace(/[\r\n]+$/, '');
  const isPpn = scan.startsWith(FORMAT_06);
  // A request does not need the other fields, such as the production date and the national number.
  const values = Object.fromEntries((isPpn ? readFormat06(scan) : readGs1(scan)).filter(([name]) => name));
  const missing = Object.values(GS1_FIELDS).filter((name) => !values[name]);
  if (missing.length > 0) throw new Error(`The label ${JSON.stringify(scanned)} has no ${missing.join(', ')}.`);
  return { scheme: isPpn ? 'PPN' : 'GTIN', ...values };
}
