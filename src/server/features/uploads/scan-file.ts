import { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import NodeClam from 'clamscan';
import { NO_THREATS, NOT_SCANNED, SCAN_RESULT, SCAN_TIME, type ScanLabels } from '../../../contract/baseline.ts';
import { ApiError } from '../../../contract/errors.ts';
import { SECOND } from '../../../domain/time.ts';
import type { Platform } from '../../platform/platform.ts';

const TIMEOUT = 30 * SECOND;

async function threatsIn(clamdUrl: string, content: Buffer): Promise<string[]> {
  const { hostname, port } = new URL(clamdUrl);
  const clamdscan = {
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port || 3310),
    timeout: TIMEOUT,
    localFallback: false,
    bypassTest: true,
  };
  const scanner = await new NodeClam().init({ clamdscan, clamscan: { active: false }, preference: 'clamdscan' });
  // If the daemon stops responding, the library closes its socket and its promise never settles.
  const result = await Promise.race([
    scanner.scanStream(Readable.from([content])),
    setTimeout(TIMEOUT, undefined, { ref: false }),
  ]);
  if (typeof result?.isInfected !== 'boolean') throw new Error('ClamAV gave no verdict.');
  return result.isInfected ? [result.viruses.join(', ')] : [];
}

/** A file that could not be scanned is labelled "Not scanned". It is never labelled as clean. */
export async function scanFile({ config, clock, log }: Platform, content: Buffer): Promise<ScanLabels> {
  if (!config.clamdUrl) return { [SCAN_RESULT]: NOT_SCANNED };
  try {
    const [threats] = await threatsIn(config.clamdUrl, content);
    return {
      [SCAN_RESULT]: threats === undefined ? NO_THREATS : `Malicious: ${threats}`,
      [SCAN_TIME]: clock().toISOString(),
    };
  } catch (err) {
    log.warn({ err }, 'An upload was not scanned');
    return { [SCAN_RESULT]: NOT_SCANNED };
  }
}

export function isFlagged(labels: ScanLabels | null): boolean {
  return labels !== null && ![NO_THREATS, NOT_SCANNED].includes(labels[SCAN_RESULT]);
}

/** To download a flagged file, the caller must confirm that it has seen the warning. */
export function assertWarningWasSeen(labels: ScanLabels | null, acknowledged: string | undefined): void {
  if (!isFlagged(labels) || acknowledged === 'true') return;
  throw new ApiError(
    409,
    `Warning: the malware scan flagged this file (${labels?.[SCAN_RESULT]}). To download it anyway, add acknowledged=true.`,
  );
}
