import { Text, Title, VisuallyHidden } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import classes from './steps.module.css';

export function Steps({ children }: { children: ReactNode }): ReactNode {
  return <ol className={classes.steps}>{children}</ol>;
}

export function Step({ title, done, children }: { title: string; done?: boolean; children?: ReactNode }): ReactNode {
  return (
    <li className={classes.step}>
      <span className={classes.marker} data-done={done || undefined} aria-hidden>
        {done && <IconCheck size={16} stroke={3} />}
      </span>
      <div>
        <Title order={3} lh="28px">
          {title}
          {done && <VisuallyHidden> (done)</VisuallyHidden>}
        </Title>
        <Text component="div" size="sm">
          {children}
        </Text>
      </div>
    </li>
  );
}
