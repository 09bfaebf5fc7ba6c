import xmlFormatter, { type XMLFormatterOptions } from 'xml-formatter';

// The package exports the function itself. For Node, its types wrongly describe an object around it.
const xmlFormat = xmlFormatter as unknown as (xml: string, options: XMLFormatterOptions) => string;

/** For reading. XML that is not well-formed stays as it is. */
export function indentXml(xml: string): string {
  return xmlFormat(xml, {
    indentation: '  ',
    collapseContent: true,
    lineSeparator: '\n',
    throwOnFailure: false,
    strictMode: true,
  });
}
