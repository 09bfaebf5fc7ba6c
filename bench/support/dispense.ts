import { CONNECTIONS, isSuccess, sendLoad } from './load.ts';
import type { SupplierWithPacks } from './sign-up.ts';

/** Shares the connections among the suppliers, and gives the calls per second. Each pack must be named in one answer. */
export function dispense(suppliers: SupplierWithPacks[], amount: number): Promise<number> {
  const unanswered = new Set<string>();
  const connections = Array.from({ length: CONNECTIONS }, (_, index) => {
    const { supplier, packs } = suppliers[index % suppliers.length];
    const fresh = packs.splice(0, amount / CONNECTIONS);
    for (const { serialNumber } of fresh) unanswered.add(serialNumber);
    return { ...supplier.soap.settings, bodies: fresh.map((pack) => supplier.soap.xml('G120', pack)) };
  });
  const isRight = (answer: string): boolean =>
    isSuccess(answer) && unanswered.delete(answer.match(/sn="(\w+)" ns1:state="INACTIVE"/)?.[1] ?? '');
  return sendLoad({ url: connections[0].url, connections, amount, isRight });
}
