import { Button, Stack } from '@mantine/core';
import { useSessionStorage } from '@mantine/hooks';
import { useIsFetching } from '@tanstack/react-query';
import { useLocation } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { staffSession, supplierSession, useSession } from '../api/session.ts';
import { Facts } from '../ui/Facts.tsx';

export default function DeveloperPanel(): ReactNode {
  const [open, setOpen] = useSessionStorage({ key: 'developerPanelOpen', defaultValue: false });
  const supplier = useSession(supplierSession);
  const facts = {
    Build: import.meta.env.MODE,
    Route: useLocation().pathname,
    Supplier: supplier?.email ?? 'signed out',
    Country: supplier?.selectedSoftwareCountry,
    Staff: useSession(staffSession)?.email ?? 'signed out',
    Fetching: String(useIsFetching()),
  };
  return (
    <Stack
      component="aside"
      aria-label="Developer info"
      pos="fixed"
      bottom={12}
      right={12}
      align="flex-end"
      gap="xs"
      style={{ zIndex: 100 }}
    >
      {open && (
        <div className="panel">
          <Facts facts={facts} />
        </div>
      )}
      <Button variant="default" size="xs" aria-expanded={open} onClick={() => setOpen(!open)}>
        Developer info
      </Button>
    </Stack>
  );
}
