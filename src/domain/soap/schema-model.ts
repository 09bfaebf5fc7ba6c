// The small part of XML Schema that the interface needs. It is used to validate requests and to generate the XSD.

export interface SimpleType {
  name: string;
  base: 'string' | 'token' | 'boolean' | 'date' | 'dateTime' | 'positiveInteger' | 'base64Binary';
  length?: readonly [min: number, max: number];
  /** A regular expression, in the syntax that XML Schema and JavaScript share. */
  pattern?: string;
  values?: readonly string[];
  /** The values that v4 publishes, if it has fewer. Only responses have such a type. */
  v4Values?: readonly string[];
  /** What is allowed, in words that finish the sentence "Allowed: …". */
  allowed: string;
  /** The value never appears in an error message. */
  secret?: true;
}

export interface Attribute {
  name: string;
  type: SimpleType;
  optional?: true;
}

export interface Element {
  name: string;
  type: SimpleType | ComplexType;
}

/** A position in a sequence. If it has several elements, it is a choice between them. */
export interface Particle {
  elements: readonly Element[];
  min: number;
  max: number;
}

export interface ComplexType {
  name: string;
  sequence: readonly Particle[];
  attributes: readonly Attribute[];
  text?: SimpleType;
}

export function isComplex(type: SimpleType | ComplexType): type is ComplexType {
  return 'sequence' in type;
}

/** The type's name in the published schema. */
export const typeName = ({ name }: SimpleType | ComplexType): string => `${name}Type`;

export function complex(
  name: string,
  sequence: readonly Particle[],
  attributes: readonly Attribute[] = [],
): ComplexType {
  return { name, sequence, attributes };
}

export function repeated(name: string, type: Element['type'], min: number, max: number): Particle {
  return { elements: [{ name, type }], min, max };
}

export const one = (name: string, type: Element['type']): Particle => repeated(name, type, 1, 1);
export const optional = (name: string, type: Element['type']): Particle => repeated(name, type, 0, 1);

/** Every type except a plain string ignores white space around its value. */
export function normalise(type: SimpleType, text: string): string {
  return type.base === 'string' ? text : text.replace(/[ \t\r\n]+/g, ' ').replace(/^ | $/g, '');
}

const compiledPatterns = new Map<string, RegExp>();

function matches(pattern: string, value: string): boolean {
  let compiled = compiledPatterns.get(pattern);
  if (!compiled) {
    compiled = new RegExp(`^(?:${pattern})$`);
    compiledPatterns.set(pattern, compiled);
  }
  return compiled.test(value);
}

/** Supports the base types that requests use: string, token and positiveInteger. */
export function isAllowed(type: SimpleType, value: string): boolean {
  if (type.base === 'positiveInteger') return /^\+?0*[1-9]\d*$/.test(value);
  if (type.values) return type.values.includes(value);
  if (type.pattern) return matches(type.pattern, value);
  if (!type.length) return true;
  const [min, max] = type.length;
  // XML counts characters, and one character may need two UTF-16 units.
  const characters = value.length > 2 * max ? value.length : [...value].length;
  return characters >= min && characters <= max;
}
