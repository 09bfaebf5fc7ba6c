import { IconFilesOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useActiveCountry } from '../../api/use-profile.ts';
import { FaqTeaser } from '../../features/articles/FaqTeaser.tsx';
import { DocumentLibrary } from '../../features/documents/DocumentLibrary.tsx';
import { Empty } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';

export function NamsDocumentationPage(): ReactNode {
  const empty = (
    <Empty
      icon={IconFilesOff}
      title={`There are no NAMS documents for ${useActiveCountry()?.countryName ?? 'your country'}`}
      action={
        <ButtonLink variant="default" to="/portal/profile">
          Switch the country
        </ButtonLink>
      }
    >
      Only some countries run a national alert management system.
    </Empty>
  );
  return (
    <Page
      above={<TextLink to="/portal/documentation">Back to Documentation</TextLink>}
      title="NAMS documentation"
      lead="Documents about the national alert management system (NAMS), in which alerts are investigated."
    >
      <DocumentLibrary category="NAMS" empty={empty} />
      <FaqTeaser />
    </Page>
  );
}
