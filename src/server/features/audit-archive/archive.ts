import { createHash } from 'node:crypto';
import { decodeProtectedHeader } from 'jose';
import type { Certificate } from '../../../contract/certificates.ts';
import { readFile } from '../../platform/database/stored-files.ts';
import { type ArchiveFile, zipStream } from '../../platform/formats/zip-stream.ts';
import type { FileAnswer } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { loadPublicKeys } from '../certificates/certificates.ts';
import type { Contents } from './contents.ts';
import { readme } from './readme.ts';
import { report } from './report.ts';

async function certificateFiles({ config, keys }: Platform, certificate: Certificate): Promise<ArchiveFile[]> {
  const { kid } = decodeProtectedHeader(certificate.jws);
  const key = (await loadPublicKeys(keys)).find((candidate) => candidate.kid === kid);
  if (!key) throw new Error(`The key that signed certificate ${certificate.id} is missing.`);
  const { renderCertificate } = await import('../certificates/certificate-pdf.ts');
  return [
    { name: 'certificate.pdf', content: [await renderCertificate(certificate, config.publicUrl)] },
    { name: 'certificate.jws', content: [certificate.jws] },
    { name: 'public-key.json', content: [`${JSON.stringify(key, null, 2)}\n`] },
  ];
}

/** Passes the files on, and then adds their digests in the format of `sha256sum`. */
async function* withDigests(files: AsyncIterable<ArchiveFile>): AsyncGenerator<ArchiveFile> {
  const lines: string[] = [];
  async function* hashed({ name, content }: ArchiveFile): AsyncGenerator<Buffer | string> {
    const hash = createHash('sha256');
    for await (const piece of content) {
      hash.update(piece);
      yield piece;
    }
    lines.push(`${hash.digest('hex')}  ${name}\n`);
  }
  for await (const file of files) yield { name: file.name, content: hashed(file) };
  yield { name: 'SHA256SUMS', content: lines };
}

export async function auditArchive(platform: Platform, contents: Contents): Promise<FileAnswer> {
  const { submission, certificate, protocol, screenshots, madeAt } = contents;
  // These are made before the answer starts, so that a failure gives an error and not half an archive.
  const documents: ArchiveFile[] = [
    { name: 'README.txt', content: [readme(contents)] },
    { name: 'evidence.json', content: [await readFile(platform.db, submission.evidenceFileId)] },
    ...(protocol.isLeftOut ? [] : [{ name: protocol.path, content: [await protocol.read()] }]),
    ...(certificate ? await certificateFiles(platform, certificate) : []),
  ];
  async function* files(): AsyncGenerator<ArchiveFile> {
    yield* documents;
    yield { name: 'report.html', content: report(contents) };
    for (const { path, isLeftOut, read } of screenshots) if (!isLeftOut) yield { name: path, content: [await read()] };
  }
  return {
    name: `baseline-audit-${submission.number}.zip`,
    type: 'application/zip',
    content: zipStream(withDigests(files()), madeAt),
  };
}
