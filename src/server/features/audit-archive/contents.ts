import { SCAN_RESULT, type ScanLabels } from '../../../contract/baseline.ts';
import type { Certificate } from '../../../contract/certificates.ts';
import { ApiError } from '../../../contract/errors.ts';
import { screenshotFileName } from '../../../contract/screenshots.ts';
import { readFile } from '../../platform/database/stored-files.ts';
import type { Platform } from '../../platform/platform.ts';
import { findBaseline, type Submission } from '../baseline/baseline.ts';
import { type Evidence, readEvidence } from '../baseline/evidence.ts';
import { screenshotsOfSubmission } from '../baseline/screenshots.ts';
import { protocolFile } from '../baseline/submission-files.ts';
import { findCertificate, findCertificatesOfEvidence } from '../certificates/certificates.ts';
import { findCountry } from '../site/countries.ts';

/** The protocol or a screenshot. Its path holds nothing that a user typed. */
interface SubmittedFile {
  path: string;
  /** What the malware scan found, if it flagged the file. */
  threat: string | undefined;
  isLeftOut: boolean;
  read(): Promise<Buffer>;
}

export interface SubmittedScreenshot extends SubmittedFile {
  testCase: string;
  step: string;
  sha256: string;
  type: string;
  size: number;
}

/** What an archive tells about one submission. */
export interface Contents {
  submission: Submission;
  evidence: Evidence;
  countryName: string;
  certificate: Certificate | undefined;
  protocol: SubmittedFile;
  screenshots: SubmittedScreenshot[];
  portalUrl: string;
  madeAt: Date;
}

export async function gatherContents(
  { clock, config, db }: Platform,
  submission: Submission,
  acknowledged: string | undefined,
): Promise<Contents> {
  function place(
    path: string,
    scanned: { flagged: boolean; scanLabels: ScanLabels | null },
  ): Omit<SubmittedFile, 'read'> {
    if (!scanned.flagged) return { path, threat: undefined, isLeftOut: false };
    const threat = scanned.scanLabels?.[SCAN_RESULT];
    if (acknowledged === undefined)
      throw new ApiError(
        409,
        `Warning: the malware scan flagged ${path} (${threat}). Add acknowledged=true to include flagged files, or acknowledged=false to leave them out.`,
      );
    return { path: `flagged/${path}`, threat, isLeftOut: acknowledged === 'false' };
  }
  const extension = /\.(pdf|docx|odt)$/.exec(submission.fileName.toLowerCase())?.[0] ?? '';
  const protocol = {
    ...place(`protocol${extension}`, submission),
    read: async () => (await protocolFile(db, submission, acknowledged)).content,
  };
  const screenshots = (await screenshotsOfSubmission(db, submission.id)).map((screenshot) => ({
    ...screenshot,
    ...place(`screenshots/${screenshotFileName(screenshot)}`, screenshot),
    read: () => readFile(db, screenshot.fileId),
  }));
  const { supplierId, country } = await findBaseline(db, undefined, submission.baselineId);
  const wasCertified = submission.decisions.some(({ outcome }) => outcome === 'CERTIFIED');
  const [issued] = wasCertified ? await findCertificatesOfEvidence(db, supplierId, [submission.evidenceSha256]) : [];
  return {
    submission,
    evidence: await readEvidence(db, submission),
    countryName: (await findCountry(db, country)).name,
    certificate: issued && (await findCertificate(db, issued.id)),
    protocol,
    screenshots,
    portalUrl: config.publicUrl,
    madeAt: clock(),
  };
}
