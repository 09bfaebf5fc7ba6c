import { PDFiumLibrary } from '@hyzyla/pdfium';
import { readBarcodes } from './read-barcodes.ts';

const pdfium = await PDFiumLibrary.init();

export async function pdfText(bytes) {
  const document = await pdfium.loadDocument(bytes);
  const text = [...document.pages()].map((page) => page.getText()).join(' ');
  document.destroy();
  return text.replace(/\s+/g, ' ');
}

/** Calls a function of PDFium that answers through four pointers to numbers. */
function fourNumbers(module, NumberArray, call) {
  const size = NumberArray.BYTES_PER_ELEMENT;
  const pointer = module.wasmExports.malloc(4 * size);
  call(pointer, pointer + size, pointer + 2 * size, pointer + 3 * size);
  const numbers = [...new NumberArray(module.HEAPU8.buffer, pointer, 4)];
  module.wasmExports.free(pointer);
  return numbers;
}

const PATH_OBJECT = 2;

function charactersOn({ module, pageIdx: page }) {
  const thinLines = Array.from({ length: module._FPDFPage_CountObjects(page) }, (_, index) =>
    module._FPDFPage_GetObject(page, index),
  )
    .filter((object) => module._FPDFPageObj_GetType(object) === PATH_OBJECT)
    .map((path) => fourNumbers(module, Float32Array, (...box) => module._FPDFPageObj_GetBounds(path, ...box)))
    .filter(([, bottom, , top]) => top - bottom < 1.5);
  const text = module._FPDFText_LoadPage(page);
  const characters = Array.from({ length: module._FPDFText_CountChars(text) }, (_, index) => {
    const [left, right] = fourNumbers(module, Float64Array, (...box) =>
      module._FPDFText_GetCharBox(text, index, ...box),
    );
    const [, baseline] = fourNumbers(module, Float64Array, (x, y) => module._FPDFText_GetCharOrigin(text, index, x, y));
    const middle = (left + right) / 2;
    const struck = thinLines.some(([from, y, to]) => from < middle && middle < to && y > baseline && y < baseline + 5);
    // PDFium reports a hyphen at the end of a line as U+0002.
    const character = String.fromCodePoint(module._FPDFText_GetUnicode(text, index)).replace('\u0002', '-');
    return { character, struck, right, baseline };
  });
  module._FPDFText_ClosePage(text);
  return characters;
}

/** Each character with its place on its page, and whether a line is drawn through it. */
export async function pdfCharacters(bytes) {
  const document = await pdfium.loadDocument(bytes);
  const characters = [...document.pages()].flatMap(charactersOn);
  document.destroy();
  return characters;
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
