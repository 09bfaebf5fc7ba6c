import ipaddr from 'ipaddr.js';

/** One IPv6 subscriber can choose addresses from a whole /64 network, so that network counts as one address. */
export function networkOf(address: string): string {
  // A trusted proxy can pass on any text as the address.
  if (!ipaddr.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  return (parsed.kind() === 'ipv6' ? ipaddr.IPv6.networkAddressFromCIDR(`${parsed}/64`) : parsed).toString();
}
