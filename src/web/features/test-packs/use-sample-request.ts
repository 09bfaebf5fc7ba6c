import type { Label } from '../../../domain/label.ts';
import { operationOf } from '../../../domain/operations.ts';
import { sampleRequest } from '../../../domain/soap/sample-request.ts';
import { useSampleUser } from '../credentials/SampleUserChoice.tsx';

/** Builds sample requests with the supplier's own user id. Only the password is a placeholder. */
export function useSampleRequest(setName: string): (code: string, pack: Label) => string {
  const [userId = 'YOUR-USER-ID'] = useSampleUser();
  return (code, pack) => {
    const clientTrxId = `${code}-${pack.serialNumber.replace(/[^A-Za-z0-9]/g, '')}`;
    return sampleRequest(operationOf(code), { userId, softwareName: setName, clientTrxId }, { packs: [pack] });
  };
}
