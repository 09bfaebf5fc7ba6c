import { Box, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { everyPageRoutes } from '../api/every-page-routes.ts';
import { useApi } from '../api/queries.ts';
import { supplierSession, useSession } from '../api/session.ts';
import { PhoneList, SupportEmail } from '../features/site/support-contacts.tsx';
import { TextLink } from '../ui/links.tsx';
import classes from './shell.module.css';

export function Footer(): ReactNode {
  const isSignedIn = useSession(supplierSession) !== null;
  const isDemo = useApi(everyPageRoutes.about, {}).data?.demo;
  return (
    <footer className={classes.footer}>
      <div className="page-width">
        <details>
          <summary>Support by phone</summary>
          <Box py="sm">
            <PhoneList />
          </Box>
        </details>
        <Group justify="space-between" mt="xs" gap="xs">
          <Group component="nav" aria-label="Legal and support" style={{ rowGap: 8 }}>
            {isSignedIn ? (
              <TextLink to="/portal/contact">Contact support</TextLink>
            ) : (
              <TextLink to="/login" hash="contact">
                Contact support
              </TextLink>
            )}
            <TextLink to="/certified">Certified software</TextLink>
            <TextLink to="/toc">Terms and conditions</TextLink>
            <TextLink to="/gdpr">Data protection</TextLink>
            <TextLink to="/imprint">Imprint</TextLink>
            <SupportEmail />
          </Group>
          {isDemo && (
            <Text size="sm" c="dimmed">
              This is a demo with sample data. <TextLink to="/demo">Open its inbox</TextLink>
            </Text>
          )}
        </Group>
      </div>
    </footer>
  );
}
