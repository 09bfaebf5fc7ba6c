import { Button, Group } from '@mantine/core';
import { useTimeout } from '@mantine/hooks';
import { IconSettings } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Loading } from '../ui/Loaded.tsx';
import { Page } from '../ui/Page.tsx';
import classes from './shell.module.css';

const LOADING_BEFORE_ERROR = 1000;

export function ErrorPage(): ReactNode {
  const [shown, setShown] = useState(false);
  useTimeout(() => setShown(true), LOADING_BEFORE_ERROR, { autoInvoke: true });
  if (!shown) return <Loading />;
  return (
    <Page
      width="narrow"
      above="Error 500"
      title="Something went wrong"
      lead="An unexpected error occurred. Reloading the page usually helps. If it does not, please contact support."
    >
      <Group gap={0} c="var(--accent)" aria-hidden>
        <IconSettings size={72} stroke={1.4} className={classes.gear} />
        <IconSettings size={48} stroke={1.8} className={classes.gear} />
      </Group>
      <Group>
        <Button onClick={() => location.reload()}>Load the page again</Button>
        <Button component="a" href="/" variant="default">
          Go to the start page
        </Button>
      </Group>
    </Page>
  );
}
