import { IconFilesOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { FaqTeaser } from '../../features/articles/FaqTeaser.tsx';
import { DocumentLibrary } from '../../features/documents/DocumentLibrary.tsx';
import { HelpSearch } from '../../features/documents/HelpSearch.tsx';
import { Empty } from '../../ui/Loaded.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';

export function DocumentationPage(): ReactNode {
  const [{ search }] = useSearchParams();
  const empty = (
    <Empty
      icon={IconFilesOff}
      title="No data available"
      action={<ButtonLink to="/portal/tutorials">Read the tutorials</ButtonLink>}
    />
  );
  return (
    <Page
      title="Documentation"
      lead="Read “Getting started” first, then generate your client from the WSDL."
      actions={
        <ButtonLink variant="default" to="/portal/nams-documentation">
          NAMS documentation
        </ButtonLink>
      }
    >
      <HelpSearch />
      {!search?.trim() && (
        <>
          <DocumentLibrary category="NMVS" empty={empty} />
          <FaqTeaser />
        </>
      )}
    </Page>
  );
}
