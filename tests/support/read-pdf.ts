import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { PDFiumLibrary } from '@hyzyla/pdfium';
import { prepareZXingModule, readBarcodes } from 'zxing-wasm/reader';

// Without this, zxing would download its binary.
prepareZXingModule({
  overrides: {
    wasmBinary: readFileSync(createRequire(import.meta.url).resolve('zxing-wasm/reader/zxing_reader.wasm')),
  },
});
const pdfium = await PDFiumLibrary.init();

export async function pdfText(bytes) {
  const document = await pdfium.loadDocument(bytes);
  const text = [...document.pages()].map((page) => page.getText()).join(' ');
  document.destroy();
  return text.replace(/\s+/g, ' ');
}

export const scanImage = (image) =>
  readBarcodes(image, {
    formats: ['DataMatrix', 'QRCode'],
    textMode: 'Plain',
    tryHarder: true,
    maxNumberOfSymbols: 255,
  });

/** Renders each page to pixels, and reads its codes as a scanner would. */
export async function scanPdf(bytes) {
  const document = await pdfium.loadDocument(bytes);
  const codes = [];
  for (const page of document.pages()) {
    const { data, width, height } = await page.render({ scale: 3, render: 'bitmap' });
    codes.push(...(await scanImage({ data, width, height })));
  }
  document.destroy();
  return codes;
}

/** Reads the GS1 application identifiers 01, 17, 10 and 21. */
export function packOfScan({ text }) {
  const [start, serial] = text.split('\u001d');
  const [, productCode, expiryDate, batchId] = start.match(/^01(\d{14})17(\d{6})10(.+)$/);
  return { scheme: 'GTIN', productCode, expiryDate, batchId, serialNumber: serial.match(/^21(.+)$/)[1] };
}
