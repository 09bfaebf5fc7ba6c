import type { SaxesAttributeNS } from 'saxes';
import { quote } from './fault.ts';

export const XSI = 'http://www.w3.org/2001/XMLSchema-instance';

/** Gives the namespace that a prefix has at the present element. */
export type ResolvePrefix = (prefix: string) => string | undefined;

/**
 * What a validating parser objects to in an attribute of the xsi namespace. No element is nillable, and no element's
 * type has a derived type, so xsi:type can only repeat `type`. The types of root elements have no name.
 */
export function xsiProblem(
  { local, value }: SaxesAttributeNS,
  type: { uri: string; local: string } | undefined,
  resolve: ResolvePrefix,
): string | undefined {
  if (local === 'schemaLocation' || local === 'noNamespaceSchemaLocation') return undefined;
  if (local === 'nil') return 'has xsi:nil, but is not nillable. Allowed: a value, or no element if it is optional.';
  if (local !== 'type')
    return `has ${quote(`xsi:${local}`)}, which XML Schema does not define. Allowed: xsi:type and xsi:schemaLocation.`;
  const [, prefix = '', name] = /^[ \t\r\n]*(?:([^:]+):)?([^: \t\r\n]+)[ \t\r\n]*$/.exec(value) ?? [];
  const uri = resolve(prefix);
  if (type && uri === type.uri && name === type.local) return undefined;
  const cause = prefix && !uri ? 'whose prefix is not declared' : 'which is not its type';
  const allowed = type ? `no xsi:type, or ${type.local} in the namespace ${type.uri}` : 'no xsi:type';
  return `has xsi:type=${quote(value)}, ${cause}. Allowed: ${allowed}.`;
}
