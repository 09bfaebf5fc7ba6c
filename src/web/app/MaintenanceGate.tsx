import { Box } from '@mantine/core';
import { IconTool } from '@tabler/icons-react';
import { useLocation } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { formatDateTime } from '../../domain/time.ts';
import { everyPageRoutes } from '../api/every-page-routes.ts';
import { useApi } from '../api/queries.ts';
import { POLLED_FOR_MAINTENANCE } from '../api/timing.ts';
import { Empty } from '../ui/Loaded.tsx';
import { Page } from '../ui/Page.tsx';
import { Notice } from '../ui/tones.tsx';
import { useHasUnsavedInput } from '../ui/unsaved-input.ts';
import { Interruptible } from './Interruptible.tsx';

const AVAILABLE_DURING_MAINTENANCE = /^\/(certificates|certified|demo|toc|imprint|gdpr|unsubscribe)(\/|$)/i;

function MaintenancePage({ endsAt, message }: { endsAt?: string; message?: string }): ReactNode {
  const hasUnsavedInput = useHasUnsavedInput();
  const until = endsAt ? ` until ${formatDateTime(endsAt)}` : '';
  return (
    <Page width="narrow" above="Maintenance" title="We will be back soon">
      <div className="panel">
        <Empty icon={IconTool} title={`The portal is down for scheduled maintenance${until}.`}>
          {message} The sandbox is still available. The portal appears again automatically when the maintenance ends.
        </Empty>
      </div>
      {hasUnsavedInput && <Notice tone="info">What you have typed is kept. Leave this page open to continue.</Notice>}
    </Page>
  );
}

/** Replaces the portal's pages during maintenance, and announces it beforehand. */
export function MaintenanceGate({ children }: { children: ReactNode }): ReactNode {
  const maintenance = useApi(everyPageRoutes.maintenance, {}, POLLED_FOR_MAINTENANCE).data;
  const { startsAt, endsAt, message } = useApi(everyPageRoutes.due, {}, POLLED_FOR_MAINTENANCE).data ?? {};
  const { pathname } = useLocation();
  const isClosed = maintenance?.enabled && !AVAILABLE_DURING_MAINTENANCE.test(pathname);
  // Only a page that was in use before the maintenance began is kept behind the maintenance page.
  const [usedPath, setUsedPath] = useState<string>();
  if (maintenance && !isClosed && usedPath !== pathname) setUsedPath(pathname);
  return (
    <Interruptible interruption={isClosed && <MaintenancePage {...maintenance} />}>
      {startsAt && endsAt && (
        <Box className="page-width" py="md">
          <Notice
            tone="warn"
            title={`Maintenance is scheduled from ${formatDateTime(startsAt)} to ${formatDateTime(endsAt)}`}
          >
            {message}
          </Notice>
        </Box>
      )}
      {(!isClosed || usedPath === pathname) && children}
    </Interruptible>
  );
}
