// Stores a data folder as an uncompressed ZIP inside Brotli. Brotli's long window finds the content that files share.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';

export function packFolder(folder, file) {
  const entries = readdirSync(folder, { recursive: true }).map((name) =>
    statSync(join(folder, name)).isDirectory()
      ? [`${name}/`, new Uint8Array()]
      : [name, readFileSync(join(folder, name))],
  );
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  writeFileSync(file, brotliCompressSync(zipSync(Object.fromEntries(entries), { level: 0 }), { params }));
}

export function unpackFolder(file, folder) {
  for (const [name, content] of Object.entries(unzipSync(brotliDecompressSync(readFileSync(file))))) {
    mkdirSync(name.endsWith('/') ? join(folder, name) : dirname(join(folder, name)), { recursive: true, mode: 0o700 });
    if (!name.endsWith('/')) writeFileSync(join(folder, name), content, { mode: 0o600 });
  }
}
