import type { ReactNode } from 'react';
import { credentialRoutes } from '../../../contract/credentials.ts';
import { PEM_FILES } from '../../../domain/soap/sample-request.ts';
import { downloadUrl } from '../../api/client.ts';
import { DownloadLink } from '../../ui/DownloadLink.tsx';

export function TrustAnchorLink(): ReactNode {
  return (
    <DownloadLink
      href={downloadUrl(credentialRoutes.trustAnchor, {})}
      small
      aria-label={`Download ${PEM_FILES.caFile}`}
    >
      {PEM_FILES.caFile}
    </DownloadLink>
  );
}
