import { namespaces, OPERATIONS, type Operation, rootElement, type Version } from '../../../domain/operations.ts';
import { REQUEST_TYPES } from '../../../domain/soap/request-types.ts';
import { RESPONSE_TYPES } from '../../../domain/soap/response-types.ts';
import {
  type ComplexType,
  isComplex,
  type Particle,
  type SimpleType,
  typeName,
} from '../../../domain/soap/schema-model.ts';
import { escapeXml } from '../../../domain/soap/xml.ts';

const XS = 'http://www.w3.org/2001/XMLSchema';

/** Lines of XML, indented by their nesting. */
export function tag(
  name: string,
  attributes: Record<string, string | number | undefined>,
  children: string[][] = [],
): string[] {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const opening = `<${name}${given.map(([key, value]) => ` ${key}="${escapeXml(String(value))}"`).join('')}`;
  return children.length === 0
    ? [`${opening}/>`]
    : [`${opening}>`, ...children.flat().map((line) => `  ${line}`), `</${name}>`];
}

export function toDocument(lines: string[]): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${lines.join('\n')}\n`;
}

function everyType(): Set<SimpleType | ComplexType> {
  const types = new Set<SimpleType | ComplexType>([...Object.values(REQUEST_TYPES), ...Object.values(RESPONSE_TYPES)]);
  // A Set's iterator also visits what is added on the way.
  for (const type of types) {
    if (!isComplex(type)) continue;
    for (const part of [...type.sequence.flatMap(({ elements }) => elements), ...type.attributes]) types.add(part.type);
    if (type.text) types.add(type.text);
  }
  return types;
}

const reference = (type: SimpleType | ComplexType): string => `t:${typeName(type)}`;

function writeSimpleType(type: SimpleType, version: Version): string[] {
  const values = (version === 'v4' && type.v4Values) || type.values;
  const facets = [
    ...(type.length
      ? [tag('xs:minLength', { value: type.length[0] }), tag('xs:maxLength', { value: type.length[1] })]
      : []),
    ...(type.pattern ? [tag('xs:pattern', { value: type.pattern })] : []),
    ...(values ?? []).map((value) => tag('xs:enumeration', { value })),
  ];
  return tag('xs:simpleType', { name: typeName(type) }, [tag('xs:restriction', { base: `xs:${type.base}` }, facets)]);
}

function writeParticle({ elements, min, max }: Particle): string[] {
  const maxOccurs = Number.isFinite(max) ? max : 'unbounded';
  const occurs = { minOccurs: min === 1 ? undefined : min, maxOccurs: max === 1 ? undefined : maxOccurs };
  const isChoice = elements.length > 1;
  const written = elements.map(({ name, type }) =>
    tag('xs:element', { name, type: reference(type), ...(!isChoice && occurs) }),
  );
  return isChoice ? tag('xs:choice', occurs, written) : written.flat();
}

function writeComplexType(type: ComplexType): string[] {
  const attributes = type.attributes.map(({ name, type: valueType, optional }) =>
    tag('xs:attribute', { name, type: reference(valueType), use: optional ? 'optional' : 'required' }),
  );
  const sequence = type.sequence.length > 0 ? [tag('xs:sequence', {}, type.sequence.map(writeParticle))] : [];
  const content = type.text
    ? [tag('xs:simpleContent', {}, [tag('xs:extension', { base: reference(type.text) }, attributes)])]
    : [...sequence, ...attributes];
  return tag('xs:complexType', { name: typeName(type) }, content);
}

function schema(version: Version, targetNamespace: string, children: string[][]): string[] {
  const forms = { elementFormDefault: 'qualified', attributeFormDefault: 'qualified' };
  return tag(
    'xs:schema',
    { 'xmlns:xs': XS, 'xmlns:t': namespaces(version).types, targetNamespace, ...forms },
    children,
  );
}

export function typesSchema(version: Version): string[] {
  const types = [...everyType()].map((type) =>
    isComplex(type) ? writeComplexType(type) : writeSimpleType(type, version),
  );
  return schema(version, namespaces(version).types, types);
}

/** Uses an empty extension. With a plain `type`, Node's soap package puts the children in the root's namespace. */
function writeRoot(name: string, type: ComplexType): string[] {
  const content = tag('xs:complexContent', {}, [tag('xs:extension', { base: reference(type) })]);
  return tag('xs:element', { name }, [tag('xs:complexType', {}, [content])]);
}

/** The root elements. Inside a WSDL that holds the types too, the import needs no location. */
export function messagesSchema(version: Version, typesLocation?: string): string[] {
  const { root, types } = namespaces(version);
  const roots = (operation: Operation): string[][] => [
    writeRoot(rootElement(operation, 'Request'), REQUEST_TYPES[operation.form]),
    writeRoot(rootElement(operation, 'Response'), RESPONSE_TYPES[operation.form]),
  ];
  const imported = tag('xs:import', { namespace: types, schemaLocation: typesLocation });
  return schema(version, root, [imported, ...OPERATIONS.filter(({ service }) => service).flatMap(roots)]);
}

export function schemaImport(version: Version, messagesLocation: string): string[] {
  return tag('xs:schema', { 'xmlns:xs': XS }, [
    tag('xs:import', { namespace: namespaces(version).root, schemaLocation: messagesLocation }),
  ]);
}
