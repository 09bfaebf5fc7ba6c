const NAMED_CONTROLS: Record<string, number> = {
  NUL: 0,
  STX: 2,
  ETX: 3,
  EOT: 4,
  HT: 9,
  TAB: 9,
  LF: 10,
  CR: 13,
  GS: 29,
  RS: 30,
};
const CONTROL_PICTURES = 0x2400;

/** A text field cannot contain a control character, so each is replaced by its Unicode symbol, such as ␝. */
export function showControls(text: string): string {
  return Array.from(text, (each) =>
    each < ' ' ? String.fromCharCode(CONTROL_PICTURES + each.charCodeAt(0)) : each,
  ).join('');
}

/** Terminal programs write control characters as symbols, as <GS> or \x1d, or show everything in hexadecimal. */
export function restoreControls(text: string): string {
  const fromHex = (_: string, hex: string): string => String.fromCharCode(Number.parseInt(hex, 16));
  const plain = text.replace(/[\u2400-\u241f]/g, (picture) =>
    String.fromCharCode(picture.charCodeAt(0) - CONTROL_PICTURES),
  );
  // A pack's code can consist of digits too, but no scan in hexadecimal starts with one of its identifiers.
  if (/^\s*(?!01|1[017]|21|71)([\da-f]{2}\s*){30,}$/i.test(plain))
    return plain.trim().replace(/([\da-f]{2})\s*/gi, fromHex);
  return plain
    .replace(/\\x([\da-f]{2})/gi, fromHex)
    .replace(/[<[{]([A-Z]{2,3})[>\]}]/g, (written, name) =>
      name in NAMED_CONTROLS ? String.fromCharCode(NAMED_CONTROLS[name] ?? 0) : written,
    );
}
