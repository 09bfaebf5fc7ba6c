const [GS, RS, EOT] = ['\u001d', '\u001e', '\u0004'];

const FORMATS = {
  ']d2': {
    scheme: 'GTIN',
    pattern: `^01(?<productCode>\\d{14})17(?<expiryDate>\\d{6})10(?<batchId>[!-~]+)${GS}21(?<serialNumber>[!-~]+)(${GS}71[0-5](?<nhrn>[!-~]+))?$`,
  },
  ']d1': {
    scheme: 'PPN',
    pattern: `^\\[\\)>${RS}06${GS}9N(?<productCode>\\d{12})${GS}S(?<serialNumber>[!-~]+)${GS}1T(?<batchId>[\\dA-Z_-]+)${GS}D(?<expiryDate>\\d{6})${RS}${EOT}$`,
  },
};

/** Reads what zxing found: a GS1 code, or a plain Data Matrix in ISO/IEC 15434 format 06. */
export function labelOfScan({ symbologyIdentifier, text }) {
  const { scheme, pattern } = FORMATS[symbologyIdentifier];
  return { scheme, ...new RegExp(pattern).exec(text).groups };
}
