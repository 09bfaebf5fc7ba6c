import type { CertificateBundle } from '../../../contract/credentials.ts';
import { P12_FILE } from '../../../domain/soap/curl-command.ts';
import { PEM_FILES } from '../../../domain/soap/sample-request.ts';

/** Contents by file name. */
export type Files = Record<string, Uint8Array<ArrayBuffer>>;

export const textFile = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);

export function certificateFiles(bundle: CertificateBundle): Files {
  return {
    [P12_FILE]: Uint8Array.from(atob(bundle.p12), (character) => character.charCodeAt(0)),
    [PEM_FILES.certFile]: textFile(bundle.certificatePem),
    [PEM_FILES.keyFile]: textFile(bundle.keyPem),
    [PEM_FILES.caFile]: textFile(bundle.caPem),
  };
}

export const holdsKey = (name: string): boolean => name === P12_FILE || name === PEM_FILES.keyFile;
