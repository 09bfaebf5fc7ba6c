import type { z } from 'zod';
import { ApiError, invalidInput } from '../../../contract/errors.ts';
import { MAX_SCREENSHOTS_OF_STEP, type ScreenshotType, type screenshotRoutes } from '../../../contract/screenshots.ts';
import { sha256 } from '../../platform/crypto/secrets.ts';
import { only } from '../../platform/database/database.ts';
import { storeFile } from '../../platform/database/stored-files.ts';
import { detectFileType } from '../../platform/formats/detect-file-type.ts';
import type { Platform } from '../../platform/platform.ts';
import { lockAccount } from '../../sandbox/account.ts';
import { gradeSet } from '../../sandbox/grading/grade-set.ts';
import type { PackSet } from '../../sandbox/packs/pack-sets.ts';
import { scanFile } from '../uploads/scan-file.ts';
import { packsKeyOf } from './packs-key.ts';
import { assertHasPlace } from './places.ts';
import { assertUploadQuota } from './quotas.ts';
import { findRun, isReplaced } from './runs.ts';
import { type Screenshot, screenshotsOfRun, toScreenshot } from './screenshots.ts';
import { screenshots } from './tables.ts';

/** An animated PNG is a valid PNG. */
const TYPE_OF_EXTENSION: Record<string, ScreenshotType> = { png: 'image/png', apng: 'image/png', jpg: 'image/jpeg' };

async function imageTypeOf(content: Buffer): Promise<ScreenshotType> {
  const kind = await detectFileType(content);
  const type = kind && TYPE_OF_EXTENSION[kind.ext];
  if (type) return type;
  throw invalidInput({
    file: `The content of this file is ${kind ? `of type ${kind.ext.toUpperCase()}` : 'not an image'}. Allowed: PNG or JPEG.`,
  });
}

/** Adding the same image to the same step again changes nothing, so an upload can safely be repeated. */
export async function addScreenshot(
  platform: Platform,
  set: PackSet,
  { testCase, step, file }: z.output<typeof screenshotRoutes.add.body>,
): Promise<Screenshot> {
  const supplierId = set.accountId;
  assertHasPlace(await gradeSet(platform, set, []), testCase, step);
  const content = Buffer.from(await file.arrayBuffer());
  const image = { type: await imageTypeOf(content), size: content.length, sha256: sha256(content) };
  const scanLabels = await scanFile(platform, content);
  return platform.transact(async ({ tx, now, publish }) => {
    await lockAccount(tx, supplierId);
    const current = await findRun(tx, { supplierId }, set.id);
    if (await isReplaced(tx, current))
      throw new ApiError(409, 'A newer run has replaced this one, so the screenshot was not added.');
    const packsKey = packsKeyOf(current, testCase);
    if (packsKey === undefined || packsKey !== packsKeyOf(set, testCase))
      throw new ApiError(409, `${testCase} got new packs in the meantime, so the screenshot was not added.`);
    const ofStep = (await screenshotsOfRun(tx, current)).filter(
      (other) => other.testCase === testCase && other.step === step,
    );
    const same = ofStep.find((other) => other.sha256 === image.sha256);
    if (same) return same;
    if (ofStep.length >= MAX_SCREENSHOTS_OF_STEP)
      throw new ApiError(409, `A step can have at most ${MAX_SCREENSHOTS_OF_STEP} screenshots. Remove one first.`);
    if (platform.config.rateLimits)
      await assertUploadQuota(tx, supplierId, image.size, 'Remove screenshots that you no longer need.');
    const place = { supplierId, setId: set.id, testCase, step, packsKey };
    const values = { ...place, ...image, scanLabels, fileId: await storeFile(tx, content), createdAt: now };
    publish(supplierId, 'screenshots');
    return toScreenshot(only(await tx.insert(screenshots).values(values).returning()));
  });
}
