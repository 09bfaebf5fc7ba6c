import type { DocumentDetails } from '../../../contract/documents.ts';
import { PROTOCOL_DATE, PROTOCOL_VERSION } from '../../../contract/protocol.ts';
import { LEGAL_TEXT_LABELS, LEGAL_TEXTS } from '../../../contract/vocabulary.ts';
import { type Section, sectionsOf } from '../../../domain/help-search.ts';
import { parseMarkdown } from '../../../domain/markdown/parse.ts';
import type { Version } from '../../../domain/operations.ts';
import { returnCodeGuide } from '../../../domain/return-code-guide.ts';
import type { Platform } from '../../platform/platform.ts';
import { VERSION } from '../../platform/shipped/shipped-files.ts';
import { readShipped, splitItems, splitTitle } from '../../platform/shipped/shipped-markdown.ts';
import { wsdlArchive } from '../../sandbox/soap/wsdl.ts';
import { currentLegalText } from '../site/legal-texts.ts';
import { fillInExamples } from '../tutorials/fill-in-examples.ts';
import { describeVersion } from './legal-documents.ts';

export interface ShippedDocument extends DocumentDetails {
  guid: string;
  fileName: string;
  sections: Section[];
  /** The input that the file is rendered from. The file is rendered again only when this changes. */
  source: string | Buffer;
  render(): Promise<Buffer>;
}

export const BASELINE_GUIDS = ['baseline-guide', 'checks-guide', 'baseline-protocol'];

/** The comments only mark where a guide's generated tables are, and a PDF's headings have no anchors to link to. */
function readGuide(path: string): string {
  return readShipped(path)
    .replace(/^<!--.*-->$/gm, '')
    .replace(/\[([^\]]+)\]\(#[\w-]+\)/g, '$1');
}

/** Returns the documents in the order in which a new supplier should read them. */
export async function shippedDocuments({
  db,
  config: { publicUrl, sandboxUrl },
}: Platform): Promise<ShippedDocument[]> {
  const general = { docCategory: 'NMVS', relatedRelease: 'release_independent', sections: [] as Section[] } as const;
  function page(
    guid: string,
    docType: DocumentDetails['docType'],
    docDescription: string,
    text: string,
  ): ShippedDocument {
    const { title, markdown } = splitTitle(text);
    const blocks = parseMarkdown(markdown, publicUrl);
    const render = async (): Promise<Buffer> =>
      (await import('../../platform/formats/markdown-pdf.ts')).renderMarkdown(title, markdown, publicUrl);
    return {
      ...general,
      guid,
      docType,
      docTitle: title,
      docDescription,
      fileName: `${guid}.pdf`,
      // The portal's address is part of the source only if a link in the text contains it.
      source: JSON.stringify(blocks),
      sections: sectionsOf(blocks),
      render,
    };
  }
  function archive(version: Version, relatedRelease: DocumentDetails['relatedRelease']): ShippedDocument {
    const source = wsdlArchive(version, sandboxUrl);
    const docDescription = 'All services and their schemas, for offline use with a code generator.';
    return {
      ...general,
      relatedRelease,
      guid: `wsdl-${version}`,
      docType: 'WSDL',
      docTitle: `WSDL and XSD files, ${version}`,
      docDescription,
      fileName: `nmvs-wsdl-${version}.zip`,
      source,
      render: async () => source,
    };
  }
  const codeAdvice = splitItems(readShipped('content/return-codes.md'));
  const legal: ShippedDocument[] = [];
  for (const kind of LEGAL_TEXTS) {
    const { markdown, version } = await currentLegalText(db, kind);
    const versionLine = describeVersion(version);
    legal.push(page(kind, 'LEGAL', versionLine, `# ${LEGAL_TEXT_LABELS[kind]}\n\n${versionLine}\n\n${markdown}`));
  }
  return [
    page(
      'getting-started',
      'MANUAL',
      'How to get your credentials and verify your first pack.',
      fillInExamples(readShipped('content/documents/getting-started.md'), { portalUrl: publicUrl, sandboxUrl }),
    ),
    {
      ...page(
        'interface-guide',
        'TECH_DOC',
        'Every operation, message, rule and limit.',
        readGuide('docs/interface.md'),
      ),
      relatedRelease: 'current_release',
    },
    {
      ...page('return-codes', 'TECH_DOC', 'What each code means, and what to do.', returnCodeGuide(codeAdvice)),
      relatedRelease: 'current_release',
    },
    archive('v5', 'current_release'),
    archive('v4', 'past_releases'),
    page('baseline-guide', 'MANUAL', 'Test cases, grading, submission and pipelines.', readGuide('docs/baseline.md')),
    page('checks-guide', 'MANUAL', 'Answers, labels, recovery and credentials.', readGuide('docs/checks.md')),
    {
      ...general,
      guid: 'baseline-protocol',
      docType: 'OTHER',
      docTitle: 'Baseline test protocol, blank',
      docDescription: `Document version ${PROTOCOL_VERSION} of ${PROTOCOL_DATE}.`,
      fileName: 'baseline-protocol.pdf',
      source: VERSION,
      render: async () => (await import('../baseline/protocol-pdf.ts')).renderProtocol(),
    },
    ...legal,
    {
      ...page(
        'nams-introduction',
        'MANUAL',
        'When alerts are raised, and what your software should do.',
        readShipped('content/documents/nams-introduction.md'),
      ),
      docCategory: 'NAMS',
    },
  ];
}
