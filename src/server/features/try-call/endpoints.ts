import { tryCallRoutes } from '../../../contract/try-call.ts';
import { only } from '../../platform/database/database.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import type { CallIntake } from '../../sandbox/calls/call-intake.ts';
import { waitForDiagnosis } from '../../sandbox/diagnosis/run-diagnosis.ts';
import { findCall, toResults } from '../../sandbox/log/read-log.ts';
import { sendCall } from './send-call.ts';

export function tryCallEndpoints(platform: Platform, intake: CallIntake): Endpoint[] {
  const { db } = platform;
  return [
    endpoint(tryCallRoutes.send, async ({ caller: { supplierId }, body }) => {
      const call = await findCall(db, supplierId, await sendCall(platform, intake, supplierId, body));
      await waitForDiagnosis(db, call);
      return only(await toResults(db, supplierId, [call], true));
    }),
  ];
}
