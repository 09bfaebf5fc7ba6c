import { type Certificate, formatCertificateDate } from '../../../contract/certificates.ts';
import type { Contents } from './contents.ts';

/** It has no double quote or dollar sign inside, so it works in every shell. It uses the key that step 5 checks. */
const VERIFY_COMMAND = [
  `node -e "const fs = require('fs'), [head, claims, signature] = fs.readFileSync('certificate.jws', 'utf8').split('.');`,
  `if (require('crypto').verify(null, Buffer.from(head + '.' + claims), { key: JSON.parse(fs.readFileSync('public-key.json')), format: 'jwk' }, Buffer.from(signature, 'base64url')))`,
  `console.log(JSON.parse(Buffer.from(claims, 'base64url'))); else throw Error('The signature is wrong')"`,
].join(' ');

export function describeCertificate({ certificate, madeAt }: Contents): string {
  if (!certificate) return 'This submission has no certificate.';
  const { revokedAt, demo } = certificate;
  const state = revokedAt
    ? `The certificate was REVOKED on ${formatCertificateDate(revokedAt)}.`
    : `The certificate was valid on ${formatCertificateDate(madeAt)}.`;
  return demo ? `${state} It was issued by a demo, and does not count as a real certificate.` : state;
}

function listFiles({ evidence, certificate, protocol, screenshots }: Contents): string {
  const protocolText = evidence.upload
    ? `The protocol, as it was uploaded with the name "${evidence.upload.fileName}"`
    : 'The online protocol, printed from the evidence';
  const files = [
    ['report.html', 'Start here: each step with its verdict, request and response'],
    ['evidence.json', 'The verdicts, their calls and the protocol, as stored at submission'],
    !protocol.isLeftOut && [protocol.path, protocolText],
    screenshots.some(({ threat }) => !threat) && ['screenshots/', 'What the tester attached to the steps'],
    certificate && ['certificate.pdf', 'The certificate, for reading'],
    certificate && ['certificate.jws', 'The certificate as a signed statement (JWS, Ed25519)'],
    certificate && ['public-key.json', 'The key that verifies it'],
    ['SHA256SUMS', 'The SHA-256 digest of each file'],
  ];
  return files.flatMap((file) => (file ? `  ${file[0]?.padEnd(16)} ${file[1]}` : [])).join('\n');
}

function warnOfFlagged({ protocol, screenshots }: Contents): string {
  const lines = [protocol, ...screenshots].flatMap(({ path, threat, isLeftOut }) =>
    threat ? `  ${path} (${threat})${isLeftOut ? ', left out of this archive' : ''}` : [],
  );
  if (lines.length === 0) return '';
  return `
WARNING

The malware scan flagged these files. Open them only in an isolated environment.
${lines.join('\n')}
`;
}

function certificateSteps({ id }: Certificate, portalUrl: string): string {
  return `
4. Verify the signature with any JOSE library, or with Node.js:

   ${VERIFY_COMMAND}

   This prints the signed statement. Its evidenceSha256 must be the digest of step 2.

5. Anyone can put a key into an archive, so check that public-key.json is among the keys at
   ${portalUrl}/.well-known/jwks.json

6. A signature stays correct after a revocation. See the present status at
   ${portalUrl}/certificates/${id}
`;
}

export function readme(contents: Contents): string {
  const { submission, evidence, certificate, countryName, portalUrl, madeAt } = contents;
  return `BASELINE TEST OF ${evidence.productName} ${evidence.productVersion}

Submission ${submission.number} by ${evidence.supplier} for ${countryName}, of ${formatCertificateDate(evidence.submittedAt)}.
${describeCertificate(contents)}
This archive was made on ${formatCertificateDate(madeAt)} by ${portalUrl}
${warnOfFlagged(contents)}
FILES

${listFiles(contents)}

HOW TO VERIFY

1. Unpack the archive, and check in its folder that no file is damaged:

   sha256sum -c SHA256SUMS

   On macOS, use "shasum -a 256 -c SHA256SUMS". On Windows, compare the output of Get-FileHash.

2. The digest of evidence.json must be:

   ${submission.evidenceSha256}

3. The evidence holds the digests of an uploaded protocol (upload.sha256) and of all screenshots
   (screenshots[].sha256). Compare them with SHA256SUMS.
${certificate ? certificateSteps(certificate, portalUrl) : ''}
The report and the PDF files that the portal printed are not signed. If they differ from the evidence, the evidence counts.
`;
}
