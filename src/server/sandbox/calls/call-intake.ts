import type { Platform } from '../../platform/platform.ts';
import { Capacity } from '../capacity.ts';
import { Authenticator } from './authenticator.ts';
import { CallQuota } from './call-quota.ts';
import { CallService } from './call-service.ts';

/** An instance has one of these, so that the sandbox's ports and the portal's own calls share every limit. */
export interface CallIntake {
  authenticator: Authenticator;
  calls: CallService;
  quota: CallQuota;
  capacity: Capacity;
}

export function createCallIntake(platform: Platform): CallIntake {
  const authenticator = new Authenticator(platform);
  const calls = new CallService(platform, authenticator);
  return { authenticator, calls, quota: new CallQuota(platform), capacity: new Capacity() };
}
