// A Pharmacy Product Number (PPN) is an agency's code, that agency's national number, and two check digits.

/** The German agency, whose national number is the PZN. The sandbox knows no other agency. */
const PZN_AGENCY = '11';
const PPN_FORM = new RegExp(`^${PZN_AGENCY}\\d{10}$`);

export const pznOf = (ppn: string): string => ppn.slice(PZN_AGENCY.length, -2);

export function ppnOf(pzn: string): string {
  const digits = PZN_AGENCY + pzn;
  const sum = [...digits].reduce((total, digit, index) => total + digit.charCodeAt(0) * (index + 2), 0);
  return digits + String(sum % 97).padStart(2, '0');
}

/** A code of another form may be another agency's PPN, so it is unknown and not wrong. */
export function hasWrongPpnCheckDigits(code: string): boolean {
  return PPN_FORM.test(code) && ppnOf(pznOf(code)) !== code;
}

/** Undefined for the one number in eleven that has no check digit, and is therefore never assigned. */
export function pznCheckDigit(first7Digits: string): string | undefined {
  const remainder = [...first7Digits].reduce((total, digit, index) => total + Number(digit) * (index + 1), 0) % 11;
  return remainder < 10 ? String(remainder) : undefined;
}
